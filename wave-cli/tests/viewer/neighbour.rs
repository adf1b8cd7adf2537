//! Another program on the viewer's display, which does what xdotool cannot.

use std::path::PathBuf;
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CoordMode, CreateGCAux, EventMask, ImageFormat, Point,
    PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

pub struct Neighbour {
    x: RustConnection,
    own: u32,
    viewer: u32,
}

impl Neighbour {
    pub fn new(display: &str, viewer: u32) -> Self {
        let (x, screen) = x11rb::connect(Some(display)).unwrap();
        let (own, root) = (x.generate_id().unwrap(), x.setup().roots[screen].root);
        let class = WindowClass::INPUT_ONLY;
        x.create_window(0, own, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).unwrap();
        Self { x, own, viewer }
    }

    fn atom(&self, name: &str) -> u32 {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.viewer, self.atom(kind), data);
        self.x
            .send_event(false, self.viewer, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Owns a selection, and gives `text` to the first request for it that follows `prompt`.
    pub fn offer(&self, selection: &str, text: &str, prompt: impl FnOnce()) {
        let selection = self.atom(selection);
        self.x.set_selection_owner(self.own, selection, CURRENT_TIME).unwrap().check().unwrap();
        prompt();
        let request = loop {
            if let Event::SelectionRequest(request) = self.x.wait_for_event().unwrap() {
                break request;
            }
        };
        let (requestor, target, property) = (request.requestor, request.target, request.property);
        self.x
            .change_property8(PropMode::REPLACE, requestor, property, target, text.as_bytes())
            .unwrap();
        let (response_type, time) = (SELECTION_NOTIFY_EVENT, request.time);
        let reply = SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        self.x.send_event(false, requestor, EventMask::NO_EVENT, reply).unwrap().check().unwrap();
    }

    /// Drags files onto the viewer as a file manager does, by version 5 of the XDND protocol.
    pub fn drop_files(&self, paths: &[PathBuf]) {
        let list =
            String::from_iter(paths.iter().map(|path| format!("file://{}\r\n", path.display())));
        self.offer("XdndSelection", &list, || {
            self.send("XdndEnter", [self.own, 5 << 24, self.atom("text/uri-list"), NONE, NONE]);
            self.send("XdndPosition", [self.own, 0, 0, CURRENT_TIME, self.atom("XdndActionCopy")]);
        });
        self.send("XdndDrop", [self.own, 0, CURRENT_TIME, 0, 0]);
        // The viewer's answer must find this window still there.
        let finished = self.atom("XdndFinished");
        let is_finished = |event| matches!(event, Event::ClientMessage(m) if m.type_ == finished);
        while !is_finished(self.x.wait_for_event().unwrap()) {}
    }

    /// Does what a window manager's close button does.
    pub fn close(&self) {
        self.send("WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), CURRENT_TIME, 0, 0, 0]);
    }

    /// Marks a pixel of the viewer's window, and waits until a frame has covered it.
    pub fn wait_for_frame(&self) {
        const MARK: u32 = 0xFF00FE;
        let (x, pen) = (&self.x, self.x.generate_id().unwrap());
        x.create_gc(pen, self.viewer, &CreateGCAux::new().foreground(MARK)).unwrap();
        x.poly_point(CoordMode::ORIGIN, self.viewer, pen, &[Point { x: 0, y: 0 }]).unwrap();
        let pixel =
            || x.get_image(ImageFormat::Z_PIXMAP, self.viewer, 0, 0, 1, 1, !0).unwrap().reply();
        while pixel().unwrap().data[..3] == MARK.to_le_bytes()[..3] {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn photograph(&self) -> image::RgbImage {
        let size = self.x.get_geometry(self.viewer).unwrap().reply().unwrap();
        let image =
            self.x.get_image(ImageFormat::Z_PIXMAP, self.viewer, 0, 0, size.width, size.height, !0);
        let pixels = image.unwrap().reply().unwrap().data;
        let rgb = pixels.chunks(4).flat_map(|bgra| [bgra[2], bgra[1], bgra[0]]).collect();
        image::RgbImage::from_raw(size.width.into(), size.height.into(), rgb).unwrap()
    }
}
