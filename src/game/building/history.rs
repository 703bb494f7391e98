//! `undo` and `redo`. Each builder has a history of their own, for as long as they are in the game.

use std::collections::VecDeque;

use super::edit::{Edit, Rewrite};
use super::subject::Subject;
use super::{Workshop, vnum_here};
use crate::game::core::{Game, Outcome};
use crate::rules::Vnum;
use crate::world::CharId;

/// A step keeps the whole text of its files, so both their number and their size have a bound.
const MOST_STEPS: usize = 100;
const MOST_BYTES: usize = 64 << 20;

/// Which way an edit goes through its builder's history.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Course {
    #[default]
    New,
    Undo,
    Redo,
}

impl Course {
    fn word(self) -> &'static str {
        if self == Course::Undo { "undo" } else { "redo" }
    }
}

#[derive(Default)]
pub(super) struct History {
    /// The latest is last, in both.
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
}

impl History {
    /// The steps that can be taken that way.
    fn steps(&mut self, course: Course) -> &mut VecDeque<Step> {
        if course == Course::Undo { &mut self.done } else { &mut self.undone }
    }
}

/// An edit that has been made.
#[derive(Clone)]
struct Step {
    /// What the builder was told of it.
    message: String,
    subject: Option<Subject>,
    rewrites: Vec<Rewrite>,
    /// The rooms from which and to which it took the builder.
    journey: Option<[Vnum; 2]>,
    saves_at_once: bool,
}

impl Step {
    fn bytes(&self) -> usize {
        self.rewrites.iter().map(|rewrite| rewrite.new_text.len()).sum()
    }
}

/// Notes an edit that has succeeded, while the builder is still where it was made.
pub(super) fn record(game: &mut Game, me: CharId, edit: &Edit) {
    let here = vnum_here(game, me);
    let histories = &mut game.states.get_mut::<Workshop>().histories;
    // Nothing else drops the histories of those who have left the game.
    histories.retain(|&id, _| game.world.character(id).is_some());
    let History { done, undone } = histories.entry(me).or_default();
    match edit.course {
        Course::Undo => undone.extend(done.pop_back()),
        Course::Redo => done.extend(undone.pop_back()),
        Course::New if edit.rewrites.iter().all(|rewrite| rewrite.old_text == rewrite.new_text) => {}
        Course::New => {
            undone.clear();
            done.push_back(Step {
                message: edit.message.clone(),
                subject: edit.subject,
                rewrites: edit.rewrites.clone(),
                journey: edit.destination.map(|there| [here, there]),
                saves_at_once: edit.saves_at_once,
            });
        }
    }
    while done.len() > MOST_STEPS || (done.len() > 1 && done.iter().map(Step::bytes).sum::<usize>() > MOST_BYTES) {
        done.pop_front();
    }
}

pub fn undo(game: &mut Game, me: CharId, (): ()) -> Outcome {
    go(game, me, Course::Undo)
}

pub fn redo(game: &mut Game, me: CharId, (): ()) -> Outcome {
    go(game, me, Course::Redo)
}

fn go(game: &mut Game, me: CharId, course: Course) -> Outcome {
    let history = game.workshop_mut().histories.entry(me).or_default();
    let Some(step) = history.steps(course).back().cloned() else { refuse!("You have no edit to {}.", course.word()) };
    match edit_for(game, me, &step, course) {
        Ok(edit) => edit.submit(game, me),
        Err(refusal) => {
            game.report(me, Err(refusal));
            pass_over(game, me, course);
            Ok(())
        }
    }
}

/// Drops the step that could not be undone or redone, so that it does not bar the way to all the others.
pub(super) fn pass_over(game: &mut Game, me: CharId, course: Course) {
    if course == Course::New {
        return;
    }
    let history = game.workshop_mut().histories.get_mut(&me);
    if let Some(step) = history.and_then(|history| history.steps(course).pop_back()) {
        game.tell(me, format!("This is passed over: {}\n'{}' goes on to the next edit.", step.message, course.word()));
    }
}

/// The edit that takes a step back, or takes it again. What others have changed since stays as they left it.
fn edit_for(game: &Game, me: CharId, step: &Step, course: Course) -> Outcome<Edit> {
    let is_undo = course == Course::Undo;
    let verb = if is_undo { "Undone" } else { "Redone" };
    let place = step.subject.map_or(String::new(), |Subject { section, vnum }| format!(", in {section} {vnum}"));
    let mut edit = Edit {
        subject: step.subject,
        message: format!("{verb}{place}: {}", step.message),
        saves_at_once: step.saves_at_once,
        course,
        ..Edit::default()
    };
    if let Some([start, end]) = step.journey {
        let (left, reached) = if is_undo { (end, start) } else { (start, end) };
        if vnum_here(game, me) == left {
            edit.destination = Some(reached);
        }
    }
    for Rewrite { file, old_text, new_text } in &step.rewrites {
        let (from, to) = if is_undo { (new_text, old_text) } else { (old_text, new_text) };
        let now = game.workshop().text_of(file).unwrap_or_default();
        let text = if now == *from {
            to.clone()
        } else {
            diffy::merge(from, &now, to).map_err(|_| "Those lines have been changed since.")?.into()
        };
        edit.rewrite(game, me, file.clone(), text)?;
    }
    Ok(edit)
}
