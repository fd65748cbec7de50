//! Asks another program one line at a time, and never waits on it for longer than a timeout.
//!
//! Any of the three pipes can block for ever, so each has a thread of its own, and the caller waits only on a channel.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufReader, Read, Write as _};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail};

use super::lines::{LINE_LIMIT, Line, read_line};
use super::process_tree::ProcessTree;
use crate::rules::text::quoted;

/// How often a wait looks whether the program has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a program gets to end by itself, and its last output to arrive.
const GRACE: Duration = Duration::from_secs(1);
/// So much of the end of the program's standard error is kept.
const ERROR_OUTPUT_BYTES: usize = 2000;

pub struct Dialogue {
    process: ProcessTree,
    /// Dropping this closes the program's standard input.
    questions: Option<Sender<Vec<u8>>>,
    answers: Receiver<Line>,
    error_output: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
    timeout: Duration,
}

/// What came of waiting for a line.
enum Heard {
    Line(Line),
    /// The program has ended, or has closed its standard output.
    End,
    Nothing,
}

impl Dialogue {
    /// Starts `program` with no shell.
    pub fn start(program: &OsString, arguments: &[OsString], timeout: Duration) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = ProcessTree::spawn(&mut command)?;
        let mut stdin = process.root.stdin.take().context("it has no standard input")?;
        let mut stdout = BufReader::new(process.root.stdout.take().context("it has no standard output")?);
        let stderr = process.root.stderr.take().context("it has no standard error")?;

        // A write fails when the program stops reading. That shows as a missing answer, and is reported there.
        let (questions, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|question| stdin.write_all(&question)));

        // The channel has no buffer, so a program that floods its output is held up by the pipe and fills no memory.
        let (read, answers) = mpsc::sync_channel(0);
        thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut stdout) {
                let is_blank = matches!(&line, Line::Whole(bytes) if bytes.is_empty());
                if !is_blank && read.send(line).is_err() {
                    break;
                }
            }
        });

        let error_output = Arc::new(Mutex::new(VecDeque::new()));
        let kept = error_output.clone();
        let error_reader = thread::spawn(move || keep_the_end(stderr, &kept));
        Ok(Self { process, questions: Some(questions), answers, error_output, error_reader, timeout })
    }

    /// Sends one line, and returns the next line that is not blank. An error completes "the program …".
    pub fn ask(&mut self, mut question: Vec<u8>) -> Result<Vec<u8>> {
        question.push(b'\n');
        if let Some(questions) = &self.questions {
            let _ = questions.send(question);
        }
        match self.listen(self.timeout) {
            Heard::Line(Line::Whole(answer)) => Ok(answer),
            Heard::Line(Line::TooLong) => bail!("printed a line that is longer than {LINE_LIMIT}"),
            Heard::Nothing => bail!(
                "gave no answer within {} s. It must end each answer with a line break, and flush it. If it is only \
                 slow, raise --timeout",
                self.timeout.as_secs_f64()
            ),
            Heard::End => {
                wait_until(|| self.has_ended());
                match self.process.root.try_wait() {
                    Ok(Some(status)) => bail!("ended without an answer ({status})"),
                    _ => bail!("closed its standard output without an answer"),
                }
            }
        }
    }

    /// Closes the program's input, and lets it end. A line that is left over shows that its answers were out of step
    /// with the questions.
    pub fn finish(&mut self) -> Result<()> {
        self.questions = None;
        match self.listen(GRACE) {
            Heard::Line(Line::Whole(line)) => {
                bail!("printed more lines than it was asked for, such as {}", quoted(&String::from_utf8_lossy(&line)))
            }
            Heard::Line(Line::TooLong) => bail!("went on printing after its last answer"),
            Heard::End => wait_until(|| self.has_ended()),
            Heard::Nothing => {}
        }
        Ok(())
    }

    /// Ends the program, and returns the last of what it wrote to standard error. That is not yet safe to print.
    pub fn into_error_output(mut self) -> String {
        self.process.end();
        wait_until(|| self.error_reader.is_finished());
        let mut bytes = self.error_output.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(bytes.make_contiguous()).into_owned()
    }

    fn listen(&mut self, timeout: Duration) -> Heard {
        let start = Instant::now();
        let mut ended_at = None;
        loop {
            match self.answers.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return Heard::Line(line),
                Err(RecvTimeoutError::Disconnected) => return Heard::End,
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child that the program left behind may hold the pipe open, so the pipe's end is not enough to go by.
            if self.has_ended() && ended_at.get_or_insert_with(Instant::now).elapsed() >= GRACE {
                return Heard::End;
            }
            if start.elapsed() >= timeout {
                return if ended_at.is_some() { Heard::End } else { Heard::Nothing };
            }
        }
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.process.root.try_wait(), Ok(None))
    }
}

/// Waits until `is_done`, but no longer than [`GRACE`].
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(2));
    }
}

fn keep_the_end(mut stream: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = stream.read(&mut buffer) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&buffer[..count]);
        let excess = kept.len().saturating_sub(ERROR_OUTPUT_BYTES);
        kept.drain(..excess);
    }
}
