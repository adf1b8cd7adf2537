//! Settings of effects that both styles have: shore foam, wakes, the view under water, caustics and spray.

super::table! {
    /// Foam along a site's shores and in its rivers.
    Shore;
    numbers {
        /// Foam on the water's edge as it runs up and back.
        swash = 1.0, 0.0..=4.0, "";
        /// Foam on and behind breaking shore waves.
        breakers = 1.0, 0.0..=4.0, "";
        /// Foam where a river is fast or steep, and below its falls.
        rapids = 1.0, 0.0..=4.0, "";
        /// How far from the shore the cartoon style's lines of foam begin; at most a tenth of a
        /// lake's width.
        line_reach = 7.0, 0.0..=100.0, "m";
    }
    colours {}
    others {}
}

super::table! {
    /// What moving things leave on the water. It only shades: no query sees it.
    Wakes;
    numbers {
        /// Foam behind bodies, and where they fall in.
        trails = 1.0, 0.0..=4.0, "";
        /// Size of their bow waves, and slope of the wakes and rings that only shade.
        ripples = 1.0, 0.0..=4.0, "";
        /// How long a trail lasts.
        trail_lifetime = 12.0, 0.5..=30.0, "s";
    }
    colours {}
    others {}
}

super::table! {
    /// The view from under the surface. The water's colour and clarity are the style's own.
    Underwater;
    numbers {
        /// Brightness of the light that the water scatters sideways.
        scatter = 1.0, 0.0..=4.0, "";
        /// How far the view sways.
        distortion = 1.0, 0.0..=4.0, "";
        /// Width of the line where the surface crosses the camera's near plane.
        meniscus = 1.0, 0.0..=4.0, "";
        /// How many specks drift in the water.
        specks = 1.0, 0.0..=4.0, "";
        /// How many bubbles there are behind hulls and under breaking waves.
        bubbles = 1.0, 0.0..=4.0, "";
    }
    colours {}
    others {}
}

super::table! {
    /// What water does to other things, what it throws into the air, and what falls on it.
    Effects;
    numbers {
        /// Contrast of the light that waves focus on what lies under them.
        caustics = 1.0, 0.0..=4.0, "";
        /// Width of one tile of their pattern, or of your `caustics_image`.
        caustics_tile = 5.0, 0.2..=100.0, "m";
        /// Depth by which they have faded.
        caustics_depth = 12.0, 0.1..=200.0, "m";
        /// How much the wet band darkens and glosses.
        wet = 1.0, 0.0..=1.0, "";
        /// Time in which the wet band's top sinks by a factor of e. Its gloss goes eight times as fast.
        drying = 12.0, 0.1..=30.0, "s";
        /// How much spray there is.
        spray = 1.0, 0.0..=4.0, "";
        /// No spray is emitted further than this from the eye.
        spray_range = 150.0, 1.0..=1000.0, "m";
        /// How white a waterfall and its foam are. 0 draws none.
        falls = 1.0, 0.0..=2.0, "";
        /// How much mist rises from a waterfall.
        mist = 1.0, 0.0..=4.0, "";
        /// How hard it rains: 2 is light, 10 heavy and 50 a downpour.
        rain = 0.0, 0.0..=100.0, "mm/h";
    }
    colours {}
    others {}
}
