//! Whether anyone reads what the program prints.
//!
//! On Windows it is a console program, so that a shell waits for a command and gets its output and its status. Its
//! manifest asks for no console on a double click, which Windows heeds from 11 24H2; an older one's is closed here.

use std::io::IsTerminal as _;

/// Lets go of a console that was opened only for this process.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has none of these calls")]
pub fn close_own_console() {
    use windows_sys::Win32::System::Console::*;
    let mut process = 0;
    // SAFETY: the list has room for the one entry that is asked for, and the other calls take no memory.
    unsafe {
        if std::io::stderr().is_terminal() && GetConsoleProcessList(&raw mut process, 1) == 1 {
            FreeConsole();
            // Their numbers are now free, and would soon be some file's.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

#[cfg(not(windows))]
pub fn close_own_console() {}

/// A script takes standard error by a pipe or a file. A launcher leaves it shut, or leads it to nowhere or to a log.
#[cfg(unix)]
fn is_error_output_taken() -> bool {
    use std::os::unix::fs::FileTypeExt as _;
    std::fs::metadata("/dev/stderr").is_ok_and(|output| output.is_file() || output.file_type().is_fifo())
}

#[cfg(windows)]
fn is_error_output_taken() -> bool {
    use std::os::windows::io::AsRawHandle as _;
    !std::io::stderr().as_raw_handle().is_null()
}

/// Shows an error in a dialog and waits for its answer, unless standard error has a reader.
pub fn alert_if_unread(text: &str) {
    if !std::io::stderr().is_terminal() && !is_error_output_taken() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Solstice")
            .set_description(text)
            .show();
    }
}
