//! Lets a finger scroll the panel from on top of a slider.
//!
//! egui gives a touch to the widget under it at once. So a touch on the panel's page is held back
//! until it shows its direction, and a vertical one is moved to the page's edge, where only the
//! scroll area takes it.

use egui::{Event, Pos2, Rect, TouchPhase};
use std::collections::VecDeque;

/// How far a finger moves before its direction is judged, in points.
const SLOP: f32 = 8.0;

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    /// A finger is down on the page, and its press comes next.
    Touched,
    /// The press that is held back, and where it was.
    Undecided(Event, Pos2),
    /// The pointer is kept at this x.
    Scrolling(f32),
}

#[derive(Default)]
pub struct SwipeFilter {
    gesture: Gesture,
    waiting: VecDeque<Event>,
}

impl SwipeFilter {
    /// Takes a frame's events, and gives those for egui. `page` is the part of the panel that scrolls.
    pub fn apply(&mut self, events: Vec<Event>, page: Rect) -> Vec<Event> {
        self.waiting.extend(events);
        let mut passed = Vec::new();
        while let Some(mut event) = self.waiting.pop_front() {
            match (&self.gesture, &mut event) {
                (Gesture::None, Event::Touch { phase: TouchPhase::Start, pos, .. })
                    if page.contains(*pos) =>
                {
                    self.gesture = Gesture::Touched;
                }
                (Gesture::Touched, &mut Event::PointerButton { pos, pressed: true, .. }) => {
                    self.gesture = Gesture::Undecided(event, pos);
                    continue;
                }
                (Gesture::Undecided(press, start), Event::PointerMoved(pos)) => {
                    let (mut press, mut start, moved) = (press.clone(), *start, *pos - *start);
                    if moved.length() < SLOP {
                        continue;
                    }
                    self.gesture = Gesture::None;
                    if moved.y.abs() > moved.x.abs() {
                        start.x = page.left() + 1.0;
                        self.gesture = Gesture::Scrolling(start.x);
                    }
                    if let Event::PointerButton { pos, .. } = &mut press {
                        *pos = start;
                    }
                    passed.extend([Event::PointerMoved(start), press]);
                    // egui finds what is pressed at a frame's last position, so the rest must wait.
                    self.waiting.push_front(event);
                    break;
                }
                (Gesture::Undecided(press, _), Event::PointerButton { pressed: false, .. }) => {
                    passed.push(press.clone());
                    self.gesture = Gesture::None;
                }
                (
                    Gesture::Scrolling(x),
                    Event::PointerMoved(pos) | Event::PointerButton { pos, .. },
                ) => pos.x = *x,
                (_, Event::PointerGone) => self.gesture = Gesture::None,
                _ => {}
            }
            passed.push(event);
        }
        passed
    }
}
