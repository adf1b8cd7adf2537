//! Runs the Rust tutorial's program, and compares what it prints with the page.

use std::sync::Mutex;

static PRINTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

macro_rules! println {
    ($($words:tt)*) => { crate::PRINTED.lock().unwrap().push(format!($($words)*)) };
}

mod program {
    include!(concat!(env!("OUT_DIR"), "/tutorial-rust.rs"));

    #[test]
    fn it_prints_what_both_tutorials_show() {
        main().unwrap();
        let printed = format!("\n{}\n", crate::PRINTED.lock().unwrap().join("\n"));
        assert_eq!(printed, include_str!(concat!(env!("OUT_DIR"), "/tutorial-rust-1.text")));
        assert_eq!(printed, include_str!(concat!(env!("OUT_DIR"), "/tutorial-cpp-1.text")));
    }
}
