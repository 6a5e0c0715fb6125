// Taylor arithmetic on intervals (Moore, Methods and Applications of Interval Analysis, 1979, section 3.4).

#include "scene/formula/series.hpp"

namespace hearth::formula {
namespace {

template <int Order>
struct Arithmetic {
  using S = Series<Order>;

  static S switching(Bounds values) {
    S result;
    result.fill(Bounds::anything());
    result[0] = values;
    return result;
  }

  /// a + factor · b
  static S sum(S a, double factor, const S& b) {
    for (int k = 0; k <= Order; ++k) a[k] = a[k] + factor * b[k];
    return a;
  }

  static S product(const S& a, const S& b) {
    S result{};
    for (int i = 0; i <= Order; ++i) {
      for (int j = 0; i + j <= Order; ++j) {
        if (i + j == 0 || !(a[i].is_zero() || b[j].is_zero())) result[i + j] = result[i + j] + a[i] * b[j];
      }
    }
    return result;
  }

  /// g(u) = Σ g⁽ᵏ⁾(u₀) (u − u₀)ᵏ / k!, where `derivative(k)` bounds g⁽ᵏ⁾.
  template <class Derivative>
  static S composed(S u, Derivative derivative) {
    S result{derivative(0)};
    u[0] = {};
    S term = u;
    for (int k = 1; k <= Order; ++k) {
      const Bounds factor = derivative(k);
      for (int n = k; n <= Order; ++n) result[n] = result[n] + factor * term[n];
      if (k < Order) term = sum({}, 1.0 / (k + 1), product(term, u));
    }
    return result;
  }

  static Bounds derivative_of_power(Bounds u, double exponent, int k) {
    double factor = 1;
    for (int n = 0; n < k; ++n) factor *= exponent - n;
    return factor == 0 ? Bounds{} : factor * power_of(u, exponent - k);
  }

  static S power(const S& u, double exponent) {
    return composed(u, [&](int k) { return derivative_of_power(u[0], exponent, k); });
  }

  static S quotient(const S& a, const S& b) {
    if (b[0].low == b[0].high && b[0].low != 0) return sum({}, 1 / b[0].low, a);
    if (a[0].holds_zero() && b[0].holds_zero()) return switching(Bounds::of(NAN));
    return product(a, power(b, -1));
  }

  static S exp(const S& u) {
    return composed(u, [values = Bounds{std::exp(u[0].low), std::exp(u[0].high)}](int) { return values; });
  }

  static S ln(const S& u) {
    return composed(u, [&](int k) {
      return k == 0 ? Bounds{std::log(u[0].low), std::log(u[0].high)} : derivative_of_power(u[0], -1, k - 1);
    });
  }

  static S sine(const S& u, int quarter_turns) {
    const Bounds pair[] = {sine_of(u[0], quarter_turns), sine_of(u[0], quarter_turns + 1)};
    return composed(u, [&](int k) { return (k % 4 < 2 ? 1 : -1) * pair[k % 2]; });
  }

  /// With y = tanh u and s = 1 − y², the derivatives are s, −2ys, s(6y² − 2) and ys(16 − 24y²).
  static S tanh(const S& u) {
    const Bounds y{std::tanh(u[0].low), std::tanh(u[0].high)};
    const Bounds square = power_of(y, 2);
    const Bounds s = Bounds::of(1) + -1 * square;
    const Bounds derivatives[] = {y, s, -2 * y * s, s * (6 * square + Bounds::of(-2)),
                                  y * s * (Bounds::of(16) + -24 * square)};
    return composed(u, [&](int k) { return derivatives[k]; });
  }

  /// Of a function that is level between its jumps.
  static S steps(double low, double high) { return low == high ? S{Bounds::of(low)} : switching({low, high}); }

  static S floor(const S& u) { return steps(std::floor(u[0].low), std::floor(u[0].high)); }

  static S modulo(const S& a, const S& b) {
    const S turns = floor(quotient(a, b));
    if (turns[0].low == turns[0].high) return sum(a, -turns[0].low, b);
    return switching(turns[0].is_undefined() ? turns[0] : hull({}, b[0]));
  }

  static S applied(Operation operation, const S& a, const S& b, const S& c) {
    if (a[0].is_undefined()) return a;
    switch (operation) {
      case Operation::constant:
      case Operation::time:
      case Operation::x:
      case Operation::y:
      case Operation::z:
      case Operation::temperature:
        break;
      case Operation::add:
        return sum(a, 1, b);
      case Operation::subtract:
        return sum(a, -1, b);
      case Operation::multiply:
        return product(a, b);
      case Operation::divide:
        return quotient(a, b);
      case Operation::modulo:
        return modulo(a, b);
      case Operation::power:
        return b[0].low == b[0].high ? power(a, b[0].low) : exp(product(b, ln(a)));
      case Operation::is_negative:
        return steps(a[0].high < 0 ? 1 : 0, a[0].low < 0 ? 1 : 0);
      case Operation::is_zero:
        return steps(a[0].is_zero() ? 1 : 0, a[0].holds_zero() ? 1 : 0);
      case Operation::select:
        if (a[0].is_zero()) return c;
        return a[0].holds_zero() ? switching(hull(b[0], c[0])) : b;
      case Operation::abs:
        if (a[0].low < 0 && a[0].high > 0) return switching({0, a[0].magnitude()});
        return sum({}, a[0].low < 0 ? -1 : 1, a);
      case Operation::floor:
        return floor(a);
      case Operation::sin:
        return sine(a, 0);
      case Operation::cos:
        return sine(a, 1);
      case Operation::tan:
        return quotient(sine(a, 0), sine(a, 1));
      case Operation::tanh:
        return tanh(a);
      case Operation::exp:
        return exp(a);
      case Operation::ln:
        return ln(a);
      case Operation::log10:
        return sum({}, std::numbers::log10e, ln(a));
      case Operation::sqrt:
        return power(a, 0.5);
    }
    return {};
  }
};

}  // namespace

template <int Order>
Series<Order> series_over(const Program& program, double from, double to) {
  const std::span<const double> middle = evaluate(program, {(from + to) / 2});
  thread_local std::vector<Series<Order>> results;
  results.assign(program.size(), {});
  const auto is_level = [&](int n) { return results[n][0].low == results[n][0].high; };
  for (std::size_t n = 0; n < program.size(); ++n) {
    const auto& [operation, a, b, c, constant] = program[n];
    Series<Order>& result = results[n];
    if (operation == Operation::time) {
      result = {Bounds{from, to}, Bounds::of((to - from) / 2)};
    } else if (is_level(a) && is_level(b) && is_level(c)) {
      result = {Bounds::of(middle[n])};
    } else {
      result = Arithmetic<Order>::applied(operation, results[a], results[b], results[c]);
      // The mean value theorem gives far tighter bounds where t appears twice, as in t·t − 2t.
      const double reach = result[1].magnitude();
      if (std::isfinite(reach) && std::isfinite(middle[n]) && !result[0].is_undefined()) {
        result[0] =
            Bounds::between(std::max(result[0].low, middle[n] - reach), std::min(result[0].high, middle[n] + reach));
      }
    }
  }
  return results.back();
}

template Series<1> series_over<1>(const Program&, double, double);
template Series<4> series_over<4>(const Program&, double, double);

}  // namespace hearth::formula
