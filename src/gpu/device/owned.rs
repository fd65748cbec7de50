//! GPU memory that is freed when its owner is dropped.
//!
//! In a browser, dropping one of wgpu's buffers, textures or devices frees nothing until the garbage collector happens
//! to run, and a phone runs out of memory first. Only `destroy` frees it at once.

use std::ops::Deref;

pub type Buffer = Owned<wgpu::Buffer>;
pub type Texture = Owned<wgpu::Texture>;

pub trait Destroy {
    fn destroy(&self);
}

impl Destroy for wgpu::Buffer {
    fn destroy(&self) {
        wgpu::Buffer::destroy(self);
    }
}

impl Destroy for wgpu::Texture {
    fn destroy(&self) {
        wgpu::Texture::destroy(self);
    }
}

/// A resource that is destroyed when this is dropped. Work that has been submitted still finishes, but a bind group or
/// a view does not keep the resource alive: whoever uses those must keep its owner too.
pub struct Owned<T: Destroy>(pub(in crate::gpu) T);

impl<T: Destroy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
