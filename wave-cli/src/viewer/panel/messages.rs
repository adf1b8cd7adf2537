//! Problems and notices, and the question about unsaved edits. A page shows its own.

use super::widgets::{ACCENT, GAP, card};
use crate::viewer::session::{Answer, Message, Session};
use egui::{Align2, Context, Id, Label, Modal, Rect, RichText, ScrollArea, Ui};

/// The widths of the card with a problem in it and without, and of the question, in points.
const PROBLEM_WIDTH: f32 = 640.0;
const NOTICE_WIDTH: f32 = 240.0;

/// Shows them in one column, so that none covers another, in the `free` part of the window.
pub fn show(context: &Context, session: &mut Session, free: Rect) {
    let messages = session.messages();
    let (problems, notices) = messages.split_at(messages.partition_point(|m| m.problem.is_some()));
    if !messages.is_empty() {
        let width = if problems.is_empty() { NOTICE_WIDTH } else { PROBLEM_WIDTH };
        let width = width.min(free.width() - 4.0 * GAP).max(0.0);
        card(context, "messages", Align2::RIGHT_TOP, width, |ui| {
            let height = 0.6 * free.height();
            ui.set_max_height(height + 8.0 * GAP);
            if !problems.is_empty() {
                let list = ScrollArea::vertical().max_height(height);
                list.show(ui, |ui| show_problems(ui, problems, session));
            }
            notices.iter().for_each(|notice| drop(ui.colored_label(ACCENT, &notice.title)));
        });
    }
    question(context, session);
}

fn show_problems(ui: &mut Ui, problems: &[Message], session: &mut Session) {
    for (index, Message { title, problem }) in problems.iter().enumerate() {
        ui.horizontal(|ui| {
            if ui.small_button("×").on_hover_text("Dismiss").clicked() {
                session.dismiss(index);
            }
            ui.add(Label::new(RichText::new(title).color(ui.visuals().error_fg_color)).wrap());
        });
        ui.monospace(problem.as_deref().unwrap_or_default());
    }
}

fn question(context: &Context, session: &mut Session) {
    let Some(question) = &mut session.question else { return };
    let frame = egui::Frame::window(&context.global_style()).inner_margin(1.5 * GAP);
    let modal = Modal::new(Id::unique("question")).frame(frame).show(context, |ui| {
        ui.set_width(NOTICE_WIDTH);
        ui.label(RichText::new("Save your edits?").size(16.0).strong());
        ui.label(format!("{} discards them.", question.subject));
        ui.add_space(GAP);
        let answers =
            [("Save", Answer::Save), ("Discard", Answer::Discard), ("Cancel", Answer::Cancel)];
        ui.horizontal(|ui| {
            for (name, answer) in answers {
                let button = ui.add_sized([76.0, 24.0], egui::Button::new(name));
                if ui.memory(|memory| memory.focused().is_none()) {
                    button.request_focus();
                }
                question.answer = question.answer.or(button.clicked().then_some(answer));
            }
        });
    });
    if modal.should_close() {
        question.answer.get_or_insert(Answer::Cancel);
    }
}
