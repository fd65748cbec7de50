//! A child process that is ended together with everything that it has started.
//!
//! On Unix the child leads a process group of its own, so that one signal reaches all its descendants. The terminal's
//! Ctrl-C then no longer reaches them, so a thread waits for that signal and ends the group before the program ends.
//! On Windows, Ctrl-C reaches every process of the console, and `taskkill` ends a tree.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError};

pub struct ProcessTree {
    pub root: Child,
    /// The root's process id, until the tree has been ended. The thread that waits for signals shares it.
    running: Arc<Mutex<Option<u32>>>,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let running = Arc::new(Mutex::new(None));
        // The lock is held until the id is known, so a signal that comes meanwhile waits and does not miss the child.
        let mut id = running.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(unix)]
        {
            std::os::unix::process::CommandExt::process_group(command, 0);
            end_on_signal(running.clone())?;
        }
        let root = command.spawn()?;
        *id = Some(root.id());
        drop(id);
        Ok(Self { root, running })
    }

    /// Kills every process of the tree that still runs.
    pub fn end(&mut self) {
        if let Some(id) = self.running.lock().unwrap_or_else(PoisonError::into_inner).take() {
            kill_tree(id);
        }
        // These fail only if the root has gone already.
        let _ = self.root.kill();
        let _ = self.root.wait();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(unix)]
fn end_on_signal(running: Arc<Mutex<Option<u32>>>) -> io::Result<()> {
    use std::io::IsTerminal as _;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut wanted = vec![SIGINT, SIGQUIT, SIGTERM];
    // Under `nohup` a hang-up is ignored, and must stay so. That command also leads this stream away from the terminal.
    if io::stderr().is_terminal() {
        wanted.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Holding the lock keeps the main thread from reporting the child's death as the child's own fault.
            let id = running.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(id) = *id {
                kill_tree(id);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(unix)]
fn kill_tree(root: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(root.cast_signed()) {
        // This fails only if no process of the group is left.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(windows)]
fn kill_tree(root: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &root.to_string()]).output();
}
