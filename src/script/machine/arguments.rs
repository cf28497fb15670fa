//! What a job is given, and what it leaves.

use super::{Machine, Storage};
use crate::script::job::EventId;
use crate::script::layout::FIRST_VALUE;

impl<S: Storage> Machine<S> {
    #[inline(always)]
    pub fn set_argument(&mut self, index: usize, value: f64) {
        self.memory[self.code.layout.argument(index)] = value;
    }

    /// What the last job left in an argument.
    #[inline(always)]
    pub fn argument(&self, index: usize) -> f64 {
        self.memory[self.code.layout.argument(index)]
    }

    /// Before [`Job::Hear`](crate::script::Job::Hear). `values` are the event's, in order.
    #[inline(always)]
    pub fn give_values(&mut self, event: EventId, values: &[i64]) {
        for &index in &self.code.used_values[event] {
            self.memory[self.code.layout.argument(FIRST_VALUE + index)] = values[index] as f64;
        }
    }

    /// After that job: sets the open ones as the triggers left them.
    #[inline(always)]
    pub fn take_values(&self, event: EventId, values: &mut [i64]) {
        for &index in &self.code.changed_values[event] {
            values[index] = self.argument(FIRST_VALUE + index) as i64;
        }
    }

    /// After [`Job::Metrics`](crate::script::Job::Metrics).
    pub fn read_metrics(&self, values: &mut [i64]) {
        values.iter_mut().enumerate().for_each(|(index, value)| *value = self.argument(index) as i64);
    }
}
