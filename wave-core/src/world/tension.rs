//! Adds the pull of lines to a step that each body has taken without them.
//!
//! A snatch can be much shorter than a step, so the step is split. In each part the bodies follow
//! their free acceleration, and the tensions at its end are found by nonlinear Gauss-Seidel, as in
//! extended position-based dynamics (Macklin, Müller and Chentanez, 2016). Where the parts resolve
//! a line's vibration this is the trapezoidal rule, and elsewhere it tends to backward Euler.

use super::{Line, Member, Tension};
use crate::float::{Mobility, Mover, Response, State, smoothstep};
use alloc::vec::Vec;
use glam::{DMat3, DQuat, DVec3};

/// A part is at most this many radians of the quickest line's vibration, if so many parts allow it.
const PHASE: f64 = 0.25;
const MOST_PARTS: f64 = 64.0;

/// Sweeps over the lines in each part.
const SWEEPS: usize = 4;

/// The most that lines change a velocity by in m/s, and an angular velocity in rad/s.
const MOST_CHANGE: [f64; 2] = [1e4, 1e3];

/// A body that has a line.
struct Node {
    /// Its place among the members.
    index: usize,
    mobility: Mobility,
    /// Twice the step's position weight. The free step moved the body by this times a
    /// trapezoid's share of its change in velocity, and so must the lines.
    gain: f64,
    /// Its centre of mass in its own frame, and in the world from where that began.
    centre: DVec3,
    start: DVec3,
    shift: DVec3,
    rotation: DQuat,
    /// Its velocity and angular velocity at the start, what the free step adds, and what lines have added.
    motion: [DVec3; 2],
    free: [DVec3; 2],
    pulled: [DVec3; 2],
    lines: f64,
}

impl Node {
    fn turn(&mut self, [shift, angle]: [DVec3; 2]) {
        // Cayley's form, which turns by less than half a turn however large the angle.
        self.shift += shift;
        self.rotation = (DQuat::from_vec4((0.5 * angle).extend(1.0)) * self.rotation).normalize();
    }
}

struct Link<'a> {
    line: &'a Line,
    /// Each end's node, and its point.
    ends: [(Option<usize>, DVec3); 2],
    /// The stretch at the start of the part, and the tension in it.
    stretch: f64,
    tension: f64,
    found: &'a mut Tension,
}

impl Link<'_> {
    /// Its stretch, its direction from the first end, and each end's offset from its centre of mass.
    fn measure(&self, nodes: &[Node]) -> (f64, DVec3, [DVec3; 2]) {
        let [from, to] = self.ends.map(|(node, point)| match node.map(|node| &nodes[node]) {
            Some(node) => (node.start, node.shift, node.rotation * (point - node.centre)),
            None => (point, DVec3::ZERO, DVec3::ZERO),
        });
        let span = (to.0 - from.0) + (to.1 + to.2 - from.1 - from.2);
        let stretch = span.length() - self.line.length.unwrap_or(0.0);
        (stretch, span.normalize_or(DVec3::Y), [from.2, to.2])
    }

    /// What a unit impulse of tension does to each end's motion, and to the rate of stretch, weighted.
    fn response(
        &self,
        nodes: &[Node],
        (direction, arms): (DVec3, [DVec3; 2]),
        weight: impl Fn(&Node) -> f64,
    ) -> ([[DVec3; 2]; 2], f64) {
        let (mut changes, mut compliance) = ([[DVec3::ZERO; 2]; 2], 0.0);
        for (end, pull) in [(0, direction), (1, -direction)] {
            if let Some(node) = self.ends[end].0.map(|node| &nodes[node]) {
                let [linear, angular] = node.mobility.of(arms[end], pull);
                compliance += weight(node) * (linear + angular.cross(arms[end])).dot(pull).max(0.0);
                changes[end] = [linear, angular];
            }
        }
        (changes, compliance)
    }
}

/// Corrects the `responses` of the bodies that have lines, and sets each line's tension.
pub(super) fn pull(
    members: &[Member],
    responses: &mut [Response],
    lines: &mut [(u32, Line, Tension)],
    mover: Mover,
) {
    let place = |id| members.partition_point(|member| member.id < id);
    let mut held: Vec<usize> =
        lines.iter().flat_map(|line| line.1.ends()).filter_map(|end| end.0.map(place)).collect();
    held.sort_unstable();
    let node = |same: &[usize]| {
        let (body, Response { state: end, system, .. }) =
            (&members[same[0]].body, &responses[same[0]]);
        let State { position, rotation, velocity, angular_velocity } = body.state;
        Node {
            index: same[0],
            mobility: Mobility::new(body, system),
            gain: 2.0 * system.position_weight,
            centre: body.mass.centre,
            start: position + rotation.normalize() * body.mass.centre,
            shift: DVec3::ZERO,
            rotation: rotation.normalize(),
            motion: [velocity, angular_velocity],
            free: [end.velocity - velocity, end.angular_velocity - angular_velocity],
            pulled: [DVec3::ZERO; 2],
            lines: same.len() as f64,
        }
    };
    let mut nodes: Vec<Node> = held.chunk_by(|a, b| a == b).map(node).collect();
    let node_of = |id| nodes.partition_point(|node| node.index < place(id));
    let mut links: Vec<Link> = (lines.iter_mut())
        .map(|(_, line, found)| {
            *found = Tension::default();
            let ends = line.ends().map(|(body, point)| (body.map(node_of), point));
            Link { line, ends, stretch: 0.0, tension: 0.0, found }
        })
        .collect();

    let seconds = mover.step().seconds;
    let quickest = links.iter().fold(0.0, |most: f64, link| {
        let (_, direction, arms) = link.measure(&nodes);
        let (_, compliance) =
            link.response(&nodes, (direction, arms), |node| node.gain * node.lines);
        most.max(libm::sqrt(link.line.stiffness * compliance))
            .max(link.line.damping_or_default() * compliance)
    });
    // A host holds its force for the whole step.
    let is_own = matches!(mover, Mover::World(_));
    let parts =
        if is_own { libm::ceil(quickest * seconds / PHASE).clamp(1.0, MOST_PARTS) } else { 1.0 };
    let implicit = 0.5 + 0.5 * smoothstep(0.5, 2.0, quickest * seconds / parts);
    let lead = if is_own { implicit } else { 0.5 };
    for part in 0..parts as usize {
        advance(
            &mut nodes,
            &mut links,
            seconds / parts,
            (part as f64 + 0.5) / parts,
            [implicit, lead],
        );
    }
    links.iter_mut().for_each(|link| link.found.mean /= parts);

    for node in nodes.iter().filter(|node| node.pulled != [DVec3::ZERO; 2]) {
        let (body, Response { load, state, .. }) =
            (&members[node.index].body, &mut responses[node.index]);
        let [linear, angular] = [0, 1].map(|i| node.pulled[i].clamp_length_max(MOST_CHANGE[i]));
        // The water's added mass has taken its share, so this is what the bare body gets.
        let axes = DMat3::from_quat(body.state.rotation.normalize());
        load.force += linear * (body.mass.mass / seconds);
        load.torque += axes * (body.mass.inertia * (axes.transpose() * angular)) / seconds;
        *state = State {
            position: node.start + node.shift - node.rotation * node.centre,
            rotation: node.rotation,
            velocity: state.velocity + linear,
            angular_velocity: state.angular_velocity + angular,
        };
    }
}

/// One part, whose middle is this share of the way through the step. `implicit` is the weight of its
/// last stretch in the tension, and `lead` that of its change in velocity in the motion.
fn advance(
    nodes: &mut [Node],
    links: &mut [Link],
    seconds: f64,
    middle: f64,
    [implicit, lead]: [f64; 2],
) {
    for link in links.iter_mut() {
        let stretch = link.measure(nodes).0;
        (link.stretch, link.tension) =
            (if link.line.pushes { stretch } else { stretch.max(0.0) }, 0.0);
    }
    for node in nodes.iter_mut() {
        let rate = |i: usize| node.motion[i] + (node.free[i] * middle + node.pulled[i]) * node.gain;
        node.turn([rate(0) * seconds, rate(1) * seconds]);
    }
    for _ in 0..SWEEPS {
        for link in links.iter_mut() {
            let (stretch, direction, arms) = link.measure(nodes);
            let slope = link.line.stiffness * implicit + link.line.damping_or_default() / seconds;
            let wanted = link.line.stiffness * link.stretch + slope * (stretch - link.stretch);
            if !link.line.pushes && wanted <= 0.0 && link.tension == 0.0 {
                continue;
            }
            let reach = |node: &Node| node.gain * lead * seconds;
            let (changes, compliance) = link.response(nodes, (direction, arms), reach);
            let more = (wanted - link.tension) / (1.0 + slope * compliance * seconds);
            let more = if link.line.pushes { more } else { more.max(-link.tension) };
            link.tension += more;
            for ((node, _), change) in link.ends.into_iter().zip(changes) {
                let Some(node) = node.map(|node| &mut nodes[node]) else { continue };
                let change = change.map(|part| part * (more * seconds));
                node.pulled = [0, 1].map(|i| node.pulled[i] + change[i]);
                node.turn(change.map(|part| part * reach(node)));
            }
        }
    }
    for Link { tension, found, .. } in links {
        found.mean += *tension;
        found.peak = if tension.abs() > found.peak.abs() { *tension } else { found.peak };
    }
}
