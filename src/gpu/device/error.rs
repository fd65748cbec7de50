//! What can go wrong with a GPU, in words for its user.

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no GPU adapter with compute shaders was found; install your graphics driver, or for a software one \
         (Debian, Ubuntu) `libvulkan1 mesa-vulkan-drivers`"
    )]
    NoAdapter,
    #[error(
        "no graphics adapter was found; install your graphics driver, or for a software one (Debian, Ubuntu) \
         `libvulkan1 mesa-vulkan-drivers`"
    )]
    NothingToDrawWith,
    #[error("the GPU could not be opened: {0}")]
    Unusable(String),
    #[error("the GPU device's limit `{limit}` is {has}, and this work needs at least {needs}")]
    LimitTooLow { limit: &'static str, has: u64, needs: u64 },
    #[error("this machine covers {cells} cells when its chips are unfolded, and the GPU tracer takes at most {limit}")]
    MachineTooLarge { cells: u32, limit: u32 },
    #[error("the GPU ran out of memory; close other programs that use it, or try a smaller window or board")]
    OutOfMemory,
    #[error("the GPU was lost: {0}")]
    Lost(String),
    #[error("the GPU reported an error: {0}")]
    Failed(String),
}

impl GpuError {
    /// Refuses work that `needs` more than the device `has` of the field of [`wgpu::Limits`] that is named `limit`.
    pub fn check_limit(limit: &'static str, has: impl Into<u64>, needs: impl Into<u64>) -> Result<(), Self> {
        let (has, needs) = (has.into(), needs.into());
        if has < needs { Err(Self::LimitTooLow { limit, has, needs }) } else { Ok(()) }
    }
}
