//! Times one render pass at a time on the GPU, without ever waiting for it.

use std::sync::{Arc, OnceLock};

use wgpu::{Buffer, BufferUsages, QuerySet};

use crate::render::{Gpu, RenderError};

pub struct Timer<Label> {
    /// A pass writes its start into the first and its end into the second.
    queries: Option<QuerySet>,
    /// With the timestamps, and whether they could be mapped once that is known.
    running: Option<(Label, Buffer, Arc<OnceLock<bool>>)>,
}

impl<Label> Default for Timer<Label> {
    fn default() -> Self {
        Self { queries: None, running: None }
    }
}

impl<Label> Timer<Label> {
    /// `draw` gets no queries while an earlier pass is being timed, or if the device has none.
    pub fn time<T>(
        &mut self,
        gpu: &Gpu,
        label: Label,
        draw: impl FnOnce(Option<&QuerySet>) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        if self.is_running() || !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return draw(None);
        }
        gpu.guarded(|| {
            let ty = wgpu::QueryType::Timestamp;
            let descriptor = wgpu::QuerySetDescriptor { label: None, ty, count: 2 };
            let queries =
                self.queries.get_or_insert_with(|| gpu.device.create_query_set(&descriptor));
            let drawn = draw(Some(queries))?;
            let usages =
                [BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, BufferUsages::MAP_READ];
            let [resolved, mapped] = usages.map(|usage| gpu.buffer(usage, &[0_u64; 2]));
            gpu.submit(|encoder| {
                encoder.resolve_query_set(queries, 0..2, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, &mapped, 0, None);
            });
            let arrival = Arc::new(OnceLock::new());
            let signal = Arc::clone(&arrival);
            mapped.map_async(wgpu::MapMode::Read, .., move |result| _ = signal.set(result.is_ok()));
            self.running = Some((label, mapped, arrival));
            Ok(drawn)
        })
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The pass's milliseconds, once.
    pub fn collect(&mut self, gpu: &Gpu) -> Option<(Label, f32)> {
        let running = self.running.take()?;
        gpu.guarded(|| Ok(gpu.device.poll(wgpu::PollType::Poll))).ok()?.ok()?;
        let Some(&is_mapped) = running.2.get() else {
            self.running = Some(running);
            return None;
        };
        let (label, buffer, _) = is_mapped.then_some(running)?;
        let [start, end]: [u64; 2] =
            bytemuck::pod_read_unaligned(&buffer.get_mapped_range(..).ok()?);
        let ticks = end.checked_sub(start).filter(|&ticks| ticks > 0)?;
        Some((label, ticks as f32 * gpu.queue.get_timestamp_period() / 1e6))
    }
}
