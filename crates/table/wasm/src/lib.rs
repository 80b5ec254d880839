//! The engine of a static copy. `site/assets/engine-worker.js` writes a request where [`reserve`]
//! says, calls [`run`], and reads the answer at [`answer`].

use std::cell::RefCell;
use std::time::Duration;

use quinal_table::standalone::{self, VERSION};

/// By this `quinal publish` knows the file.
#[cfg_attr(target_arch = "wasm32", unsafe(link_section = "quinal"))]
#[used]
static MARK: [u8; VERSION.len()] = *VERSION.as_bytes().first_chunk().unwrap();

#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
}

thread_local! {
    /// The request, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Gives the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = standalone::answer(message, &|| Duration::from_secs_f64(now() / 1000.0));
        message.len()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    MESSAGE.with_borrow(|message| message.as_ptr())
}
