//! `bcryptprimitives.dll`, for a Wine that lacks it. `tests/systems` builds it with rustc alone.

// The standard library would itself need this library.
#![no_std]

#[link(name = "advapi32")]
unsafe extern "system" {
    fn SystemFunction036(bytes: *mut u8, length: u32) -> bool;
}

#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(bytes: *mut u8, length: usize) -> i32 {
    unsafe { SystemFunction036(bytes, length as u32) }.into()
}

#[panic_handler]
fn never(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
