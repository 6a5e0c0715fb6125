"""The messages that a desktop sends to a window, and that xdotool cannot."""
import contextlib
import ctypes
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33

# An XEvent is 24 longs. On a 64-bit machine each field that is used here has one to itself.
Event = c_long * 24


def xlib():
    library = ctypes.CDLL("libX11.so.6")
    for name, result, arguments in (
            ("XOpenDisplay", c_void_p, [c_char_p]),
            ("XCloseDisplay", c_int, [c_void_p]),
            ("XInternAtom", c_ulong, [c_void_p, c_char_p, c_int]),
            ("XCreateSimpleWindow", c_ulong, [c_void_p, c_ulong, *[c_int] * 5, c_ulong, c_ulong]),
            ("XSetSelectionOwner", c_int, [c_void_p, c_ulong, c_ulong, c_ulong]),
            ("XSendEvent", c_int, [c_void_p, c_ulong, c_int, c_long, Event]),
            ("XCheckTypedEvent", c_int, [c_void_p, c_int, Event]),
            ("XChangeProperty", c_int, [c_void_p, c_ulong, c_ulong, c_ulong, c_int, c_int, c_char_p, c_int])):
        getattr(library, name).restype = result
        getattr(library, name).argtypes = arguments
    return library


def press_close_button(viewer):
    x = xlib()
    target = int(viewer.window)
    connection = x.XOpenDisplay(viewer.display.name.encode())
    protocols, delete = (x.XInternAtom(connection, name, False) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    x.XSendEvent(connection, target, False, 0, Event(CLIENT_MESSAGE, 0, 0, 0, target, protocols, 32, delete))
    x.XCloseDisplay(connection)


def drop(viewer, *paths):
    """As a file manager does, by the XDND protocol."""
    x = xlib()
    target = int(viewer.window)
    with contextlib.ExitStack() as stack:
        connection = x.XOpenDisplay(viewer.display.name.encode())
        stack.callback(x.XCloseDisplay, connection)
        source = x.XCreateSimpleWindow(connection, target, 0, 0, 1, 1, 0, 0, 0)

        def atom(name):
            return x.XInternAtom(connection, name.encode(), False)

        def tell(message, *data):
            x.XSendEvent(connection, target, False, 0,
                         Event(CLIENT_MESSAGE, 0, 0, 0, target, atom(message), 32, source, *data))

        x.XSetSelectionOwner(connection, atom("XdndSelection"), source, 0)
        tell("XdndEnter", 5 << 24, atom("text/uri-list"))
        tell("XdndDrop")

        event = Event()
        viewer.wait("a request for the dropped files", lambda: x.XCheckTypedEvent(connection, SELECTION_REQUEST, event))
        requestor, selection, kind, place, when = event[5:10]
        text = "".join(path.as_uri() + "\r\n" for path in paths).encode()
        x.XChangeProperty(connection, requestor, place, kind, 8, 0, text, len(text))
        x.XSendEvent(connection, requestor, False, 0,
                     Event(SELECTION_NOTIFY, 0, 0, 0, requestor, selection, kind, place, when))
        viewer.wait("the end of the drop", lambda: x.XCheckTypedEvent(connection, CLIENT_MESSAGE, event))
