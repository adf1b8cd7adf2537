//! Saving, hashing and restoring, and peers.

use super::*;
use wave_core::Spectrum;
use wave_core::disturbance::{Disturbances, Event, Splash};
use wave_core::world::{Line, Mover};

const STEP: f64 = 1.0 / 60.0;

fn choppy() -> Sea {
    sea_2(
        SeaDesc::default().spectrum(Spectrum::jonswap(0.5, 4.0).waves(16)).current(dvec2(0.3, 0.1)),
    )
}

/// Five boats in each other's wakes, two of them tied together.
fn busy() -> World {
    let boats = (0..5).map(|n| launch(dvec2(-12.0, 5.0) * f64::from(n), 0.0, 0.05 * f64::from(n)));
    let mut world = world_of(boats, Behaviour::default());
    world.set_line(3, Line::between((0, DVec3::NEG_X), (1, DVec3::X), 1e5)).unwrap();
    world.disturbances_mut().add(Splash::new(dvec2(20.0, 3.0), 4.0, 1.0)).unwrap();
    advance(&mut world, &choppy(), 6.0, STEP, |_| ());
    let mut input = world.body(2).unwrap().input;
    input.controls[THROTTLE] = 0.2;
    world.set_input(2, input).unwrap();
    advance(&mut world, &choppy(), 0.1, STEP, |_| ());
    world
}

#[test]
fn a_rollback_a_late_join_and_any_thread_count_end_in_one_hash() {
    let (mut world, sea) = (busy(), choppy());
    let (saved, ticks) = (world.to_bytes(), 64.0 * STEP);
    advance(&mut world, &sea, ticks, STEP, |_| ());
    let expected = world.hash();

    // A wrong guess, in which a boat sank and a stone fell.
    world.restore(&saved).unwrap();
    assert_eq!(world.to_bytes(), saved);
    world.remove_body(1);
    world.disturbances_mut().add(Splash::new(dvec2(28.0, 0.0), 6.2, 2.0)).unwrap();
    advance(&mut world, &sea, ticks, STEP, |_| ());
    assert_ne!(world.hash(), expected);
    world.restore(&saved).unwrap();
    advance(&mut world, &sea, ticks, STEP, |_| ());
    assert_eq!(world.hash(), expected);

    for threads in [1, 2, 3, 64] {
        let mut joiner = World::new(0.0).unwrap();
        assert_eq!(joiner.restore(&saved).unwrap_err().field(), "hulls");
        joiner.add_hull(&launch(DVec2::ZERO, 0.0, 0.0).hull).unwrap();
        joiner.restore(&saved).unwrap();
        for _ in 0..64 {
            let run = |parts: &mut [wave_core::world::Part]| {
                std::thread::scope(|scope| {
                    parts.iter_mut().rev().for_each(|part| drop(scope.spawn(|| part.run())))
                });
            };
            joiner.step_in_parts(&sea, Mover::World(STEP), threads, run).unwrap();
        }
        assert_eq!(joiner.hash(), expected, "{threads} threads");
    }
}

#[test]
fn the_order_of_bodies_changes_no_bit() {
    let boats = || (0..4).map(|n| launch(dvec2(-12.0, 4.0) * f64::from(n), 0.0, 0.0));
    let mut worlds =
        [world_of(boats(), Behaviour::default()), world_of(boats().rev(), Behaviour::default())];
    worlds.iter_mut().for_each(|world| advance(world, &choppy(), 8.0, STEP, |_| ()));
    assert!(
        (0..4).all(|id| state(&worlds[0], id).to_bytes() == state(&worlds[1], 3 - id).to_bytes())
    );
}

#[test]
fn a_client_that_hears_events_late_and_shuffled_has_the_servers_water() {
    let (mut server, sea, mut messages) = (fleet(4, 0.2), choppy(), Vec::new());
    advance(&mut server, &sea, 12.0, STEP, |server| {
        messages.extend(server.new_events().iter().map(|event| (server.time(), event.to_bytes())));
    });
    assert!(messages.iter().all(|(_, bytes)| bytes.len() == 85), "{}", messages[0].1.len());
    // What was sent in the last second has not arrived.
    let mut heard = Disturbances::default();
    for (_, bytes) in messages.iter().rev().filter(|(sent, _)| *sent < 11.0) {
        heard.add(Event::from_bytes(bytes).unwrap()).unwrap();
    }
    let points = grid([DVec2::splat(-260.0), dvec2(100.0, -140.0)], [120, 40]);
    let (own, theirs) =
        (sea.at(server.time()).unwrap().with_disturbances(&heard), server.surface(&sea).unwrap());
    assert!(heights(&own, &points) == heights(&theirs, &points));
    assert!(heights(&own, &points) != heights(&sea.at(server.time()).unwrap(), &points));
}

#[test]
fn a_world_of_32_boats_saves_in_under_64_kb() {
    let mut world = fleet(32, 0.0);
    advance(&mut world, &still(), 40.0, 0.05, |_| ());
    let (size, speed) = (world.to_bytes().len(), state(&world, 0).velocity.length());
    println!(
        "{size} bytes, with {} events, at {speed:.2} m/s",
        world.disturbances().events().len()
    );
    assert!(size < 64_000 && (4.9..5.5).contains(&speed));
}

#[test]
fn a_refused_restore_or_step_changes_nothing() {
    let mut world = busy();
    let saved = world.to_bytes();
    for length in [0, 5, 100, saved.len() - 1] {
        assert_eq!(
            world.restore(&saved[..length]).unwrap_err().kind(),
            wave_core::ErrorKind::Damaged
        );
    }
    assert_eq!(world.step(&choppy(), 2.0).unwrap_err().field(), "step");
    assert_eq!(world.to_bytes(), saved);
}
