//! The GPU's part in the search by light: it traces every last tool of a batch of boards, one candidate a thread.

use std::sync::Arc;

use wgpu::BufferUsages as Usage;

use super::device::{Device, Sifter};
use super::records::{MOST_TASK_RECORDS, MOST_WORDS, Puzzle, SIFT, Tables, Task, alike_angles};
use crate::gpu::{Buffer, records};
use crate::reasoning::solve::{Batch, Budget, Sieve};

pub struct GpuSieve {
    sifter: Sifter,
    tables: Tables,
    puzzle: Buffer,
    tasks: Buffer,
    words: Buffer,
    /// The tables that only the shader reads.
    _constants: [Buffer; 4],
}

impl GpuSieve {
    pub fn new(device: Arc<Device>, tables: Tables) -> Option<Self> {
        let gpu = &device.gpu;
        let directions = gpu.filled_buffer("directions", Usage::UNIFORM, &records::directions());
        let elements = gpu.filled_buffer("fixed pieces", Usage::STORAGE, &tables.elements);
        let hits = gpu.filled_buffer("fixed hits", Usage::STORAGE, &tables.hits);
        let alike = gpu.filled_buffer("alike angles", Usage::STORAGE, &alike_angles());
        let puzzle = gpu.buffer("puzzle", size_of::<Puzzle>() as u64, Usage::UNIFORM);
        let tasks = gpu.buffer("tasks", (MOST_TASK_RECORDS * size_of::<Task>()) as u64, Usage::STORAGE);
        let words = gpu.buffer("tools and crossings", 4 * MOST_WORDS as u64, Usage::STORAGE);
        let buffers = [&directions, &puzzle, &elements, &hits, &tasks, &words, &alike];
        Some(Self {
            sifter: Sifter::new(device, &SIFT, (0, &buffers), Batch::MOST_TASKS)?,
            tables,
            puzzle,
            tasks,
            words,
            _constants: [directions, elements, hits, alike],
        })
    }
}

impl Sieve for GpuSieve {
    fn appetite(&self) -> u64 {
        self.sifter.appetite()
    }

    fn sift(&self, batch: &Batch, budget: &Budget) -> Option<Vec<bool>> {
        let ((tasks, words), gpu) = (self.tables.encode(batch), &self.sifter.device.gpu);
        self.sifter.run((batch.candidates, batch.boards), budget, |first_thread| {
            if first_thread == 0 {
                gpu.write(&self.tasks, 0, &tasks);
                gpu.write(&self.words, 0, &words);
            }
            let puzzle = Puzzle { task_count: batch.tasks.len() as u32, first_thread, ..self.tables.puzzle };
            gpu.write(&self.puzzle, 0, &[puzzle]);
        })
    }
}
