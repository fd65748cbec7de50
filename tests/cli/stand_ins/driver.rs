//! A Vulkan driver that is lavapipe until a test makes it fail. `tests/cli/drivers.rs` builds it with rustc alone.
//!
//! A file in the folder `FAULTS` is named after a call. `NAME.lose` loses the device at the next such call, and is then
//! removed. `NAME.fail` fails each such call for as long as it is there.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::path::PathBuf;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

const DEVICE_LOST: i32 = -4;
const UNKNOWN_ERROR: i32 = -13;
const RTLD_NOW: i32 = 2;

/// No call here takes more than six arguments, each of which travels in one register.
type Call = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> i32;
type Lookup = unsafe extern "C" fn(usize, *const c_char) -> usize;

const CALLS: [(&str, Call); 8] = [
    ("vkCreateDevice", call::<0>),
    ("vkCreateComputePipelines", call::<1>),
    ("vkCreateGraphicsPipelines", call::<2>),
    ("vkQueueSubmit", call::<3>),
    ("vkWaitSemaphores", call::<4>),
    ("vkGetSemaphoreCounterValue", call::<5>),
    ("vkAcquireNextImageKHR", call::<6>),
    ("vkQueuePresentKHR", call::<7>),
];
/// From here on in `CALLS`, a lost device fails them.
const FIRST_TO_NOTICE: usize = 3;

static REAL: [AtomicUsize; CALLS.len()] = [const { AtomicUsize::new(0) }; CALLS.len()];
static DEVICE_LOOKUP: AtomicUsize = AtomicUsize::new(0);
static DEVICE: AtomicUsize = AtomicUsize::new(0);
static IS_LOST: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: i32) -> usize;
    fn dlsym(library: usize, name: *const c_char) -> usize;
}

unsafe fn of_lavapipe(name: &CStr) -> usize {
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW), name.as_ptr()) }
}

unsafe extern "C" fn call<const N: usize>(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> i32 {
    let order = PathBuf::from(std::env::var_os("FAULTS").unwrap_or_default()).join(CALLS[N].0);
    if order.with_extension("fail").exists() {
        return UNKNOWN_ERROR;
    } else if N == 0 {
        IS_LOST.store(false, SeqCst);
    } else if std::fs::remove_file(order.with_extension("lose")).is_ok() {
        // A device that is really lost does no more work, and its memory may be freed at once.
        let device = DEVICE.load(SeqCst);
        unsafe {
            transmute::<usize, Call>(look_up_on_device(device, c"vkDeviceWaitIdle".as_ptr()))(device, 0, 0, 0, 0, 0)
        };
        IS_LOST.store(true, SeqCst);
    }
    if N >= FIRST_TO_NOTICE && IS_LOST.load(SeqCst) {
        return DEVICE_LOST;
    }
    unsafe { transmute::<usize, Call>(REAL[N].load(SeqCst))(a, b, c, d, e, f) }
}

unsafe fn stand_in_for(name: *const c_char, real: usize) -> usize {
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    match CALLS.iter().position(|(known, _)| name.trim_end_matches("KHR") == known.trim_end_matches("KHR")) {
        _ if real == 0 => 0,
        Some(index) => {
            REAL[index].store(real, SeqCst);
            CALLS[index].1 as usize
        }
        None if name == "vkGetDeviceProcAddr" => {
            DEVICE_LOOKUP.store(real, SeqCst);
            look_up_on_device as Lookup as usize
        }
        None => real,
    }
}

unsafe extern "C" fn look_up_on_device(device: usize, name: *const c_char) -> usize {
    DEVICE.store(device, SeqCst);
    unsafe { stand_in_for(name, transmute::<usize, Lookup>(DEVICE_LOOKUP.load(SeqCst))(device, name)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: usize, name: *const c_char) -> usize {
    unsafe { stand_in_for(name, transmute::<usize, Lookup>(of_lavapipe(c"vk_icdGetInstanceProcAddr"))(instance, name)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: usize) -> i32 {
    unsafe {
        transmute::<usize, Call>(of_lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion"))(version, 0, 0, 0, 0, 0)
    }
}
