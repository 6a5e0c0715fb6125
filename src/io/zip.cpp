#include "io/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "scene/error.hpp"

namespace hearth {

ZipWriter::ZipWriter(OutputFile& file) : file_(file), archive_(archive_write_new(), archive_write_free) {
  if (!archive_) throw std::bad_alloc();
  const auto pass_on = [](archive* /*writer*/, void* self, const void* bytes, std::size_t count) -> la_ssize_t {
    auto& zip = *static_cast<ZipWriter*>(self);
    try {
      zip.file_.write({static_cast<const char*>(bytes), count});
      return la_ssize_t(count);
    } catch (...) {
      zip.failure_ = std::current_exception();
      return -1;
    }
  };
  check(archive_write_set_format_zip(archive_.get()));
  check(archive_write_zip_set_compression_store(archive_.get()));
  check(archive_write_set_bytes_in_last_block(archive_.get(), 1));
  check(archive_write_open(archive_.get(), this, nullptr, pass_on, nullptr));
}

ZipWriter::~ZipWriter() = default;

void ZipWriter::begin_member(const std::string& name, std::int64_t bytes) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
  if (!entry) throw std::bad_alloc();
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  archive_entry_set_size(entry.get(), bytes);
  check(archive_write_header(archive_.get(), entry.get()));
}

void ZipWriter::write(std::string_view bytes) { check(archive_write_data(archive_.get(), bytes.data(), bytes.size())); }
void ZipWriter::finish() { check(archive_write_close(archive_.get())); }

void ZipWriter::check(std::int64_t result) const {
  if (failure_) std::rethrow_exception(failure_);
  if (result < 0) throw RunError(std::string("cannot write a zip archive: ") + archive_error_string(archive_.get()));
}

}  // namespace hearth
