//! Drops things off the window's thread. A renderer that is dropped waits for its shader or file.

use std::thread::JoinHandle;

/// Dropping it waits for all that it was given, as a driver can crash if the process ends first.
#[derive(Default)]
pub struct Disposal(Vec<JoinHandle<()>>);

impl Disposal {
    pub fn add(&mut self, thing: impl Send + 'static) {
        self.0.retain(|thread| !thread.is_finished());
        self.0.push(std::thread::spawn(move || drop(thing)));
    }
}

impl Drop for Disposal {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            thread.join().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};
    use std::thread::{ThreadId, current};

    use super::Disposal;

    struct Witness(Sender<ThreadId>);

    impl Drop for Witness {
        fn drop(&mut self) {
            self.0.send(current().id()).unwrap();
        }
    }

    #[test]
    fn a_thing_is_dropped_on_another_thread_before_the_disposal_goes() {
        let (mut disposal, (send, dropped_on)) = (Disposal::default(), channel());
        disposal.add(Witness(send));
        drop(disposal);
        assert_ne!(dropped_on.try_recv().unwrap(), current().id());
    }
}
