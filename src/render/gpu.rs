//! The graphics device, and what everything that draws on it shares.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::RenderError;
use super::environment::EnvironmentCache;
use super::material::Defaults;
use super::pipeline::{HDR, PRECISE, PipelineCache};
use super::textures::TextureCache;

const WHOLE_FLOATS: wgpu::Features =
    wgpu::Features::FLOAT32_FILTERABLE.union(wgpu::Features::FLOAT32_BLENDABLE);

/// Clones share the device and its caches.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) shared: Arc<Shared>,
}

pub(super) struct Shared {
    pub defaults: Defaults,
    pub environments: EnvironmentCache,
    pub pipelines: PipelineCache,
    pub textures: TextureCache,
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The process's one device without a window. wgpu's variables, such as `WGPU_BACKEND` and
    /// `WGPU_POWER_PREF`, steer the choice.
    pub fn headless() -> Result<Self, RenderError> {
        static GPU: OnceLock<Result<Gpu, RenderError>> = OnceLock::new();
        GPU.get_or_init(|| pollster::block_on(Self::open())).clone()
    }

    async fn open() -> Result<Self, RenderError> {
        let mut settings = wgpu::InstanceDescriptor::new_without_display_handle();
        settings.flags = wgpu::InstanceFlags::empty();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            ..Default::default()
        };
        let adapter = wgpu::Instance::new(settings.with_env()).request_adapter(&options).await;
        let adapter = adapter.map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        let opened = adapter.request_device(&Self::wishes(&adapter)).await;
        let (device, queue) = opened.map_err(|error| RenderError::Driver(error.to_string()))?;
        Ok(Self::new(device, queue))
    }

    /// What to ask of an adapter, so that an effect draws alike with a window and without.
    pub fn wishes(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (WHOLE_FLOATS | wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::SUBGROUP),
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }

    /// Make one for each device and clone it: it takes over the device's error callbacks.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let loss = Arc::new(OnceLock::new());
        let (noted, known) = (Arc::clone(&loss), Arc::clone(&loss));
        device.set_device_lost_callback(move |reason, message| {
            noted.get_or_init(|| format!("{reason:?} {message}").trim().to_owned());
        });
        // wgpu's own handler panics, which would take the artist's unsaved work with it.
        device.on_uncaptured_error(Arc::new(move |error| {
            if known.get().is_none() {
                eprintln!("graphics error: {error}");
            }
        }));
        let shared = Shared {
            defaults: Defaults::new(&device),
            environments: EnvironmentCache::default(),
            pipelines: PipelineCache::default(),
            textures: TextureCache::default(),
            loss,
        };
        Self { device, queue, shared: Arc::new(shared) }
    }

    /// Why the device stopped working, once it has.
    pub fn loss(&self) -> Option<String> {
        self.shared.loss.get().cloned()
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether other threads are locked out while one compiles. They panic if it takes seconds.
    pub(super) fn locks_while_compiling(&self) -> bool {
        self.device.adapter_info().backend == wgpu::Backend::Gl
    }

    pub(super) fn has_subgroups(&self) -> bool {
        self.device.features().contains(wgpu::Features::SUBGROUP)
    }

    /// Whether shaders go through FXC, which takes minutes over an interpreter. Direct3D has subgroups
    /// only when wgpu has found DXC, and there is no other way to tell.
    pub(super) fn compiles_slowly(&self) -> bool {
        self.device.adapter_info().backend == wgpu::Backend::Dx12 && !self.has_subgroups()
    }

    /// The most precise format that this device can filter and blend.
    pub(super) fn deepest_format(&self) -> wgpu::TextureFormat {
        if self.device.features().contains(WHOLE_FLOATS) { PRECISE } else { HDR }
    }

    /// The longest side of a picture or texture.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Runs `work`, and turns whatever wgpu or the driver objects to on this thread into an error.
    pub(super) fn guarded<T>(
        &self,
        work: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        self.check_alive()?;
        let scopes =
            [Validation, Internal, OutOfMemory].map(|kind| self.device.push_error_scope(kind));
        // wgpu reports a device that is lost during a poll by panicking.
        let outcome = catch_unwind(AssertUnwindSafe(work));
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        self.check_alive()?;
        match (errors.first(), outcome) {
            (Some(error), _) => Err(RenderError::Driver(error.to_string())),
            (None, Ok(result)) => result,
            (None, Err(_)) => Err(RenderError::Driver("it stopped unexpectedly".to_owned())),
        }
    }

    /// A driver can crash if the process ends while it is still drawing, so whatever submits work
    /// calls this when it is dropped.
    pub(super) fn wait_until_idle(&self) {
        _ = self.guarded(|| Ok(self.device.poll(wgpu::PollType::wait_indefinitely())));
    }

    fn check_alive(&self) -> Result<(), RenderError> {
        self.loss().map_or(Ok(()), |reason| Err(RenderError::DeviceLost(reason)))
    }

    /// Submits the commands that `record` makes.
    pub(super) fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            // Uniform blocks are padded to 16 bytes, and no buffer may be bound empty.
            size: (bytes.len() as u64).max(1).next_multiple_of(16),
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub(super) fn uniform<T: bytemuck::Pod>(&self, value: T) -> wgpu::Buffer {
        self.buffer(wgpu::BufferUsages::UNIFORM, &[value])
    }

    /// A texture to draw into, read and copy.
    pub(super) fn target(&self, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        self.texture(&describe_texture(size, format))
    }

    pub(super) fn texture(&self, descriptor: &wgpu::TextureDescriptor<'_>) -> wgpu::TextureView {
        self.device.create_texture(descriptor).create_view(&Default::default())
    }

    /// Makes `slot` a target of this size, unless it is one already.
    pub(super) fn fit_target<'a>(
        &self,
        slot: &'a mut Option<wgpu::TextureView>,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> &'a wgpu::TextureView {
        slot.take_if(|view| dimensions(view) != size);
        slot.get_or_insert_with(|| self.target(size, format))
    }
}

pub(super) fn describe_texture(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    use wgpu::TextureUsages as Usages;
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    }
}

pub(super) fn mip_level(view: &wgpu::TextureView, base_mip_level: u32) -> wgpu::TextureView {
    view.texture().create_view(&wgpu::TextureViewDescriptor {
        base_mip_level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}

pub(super) fn dimensions(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// What these locks guard stays whole through a panic, so poisoning means nothing here.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
