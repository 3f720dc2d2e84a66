//! Where long slides end, so that a search goes over each stretch of ice or belt only once.

use rustc_hash::FxHashMap;

use crate::play::step::Ride;
use crate::play::world::World;

#[derive(Default)]
pub struct Rides {
    ends: FxHashMap<Ride, Ride>,
}

impl Rides {
    /// The ride as far on as it goes with nothing happening. The cells on the way are marked as `entered`.
    pub fn skip(&mut self, world: &World, mut ride: Ride, entered: &mut [bool]) -> Ride {
        let mut trail = Vec::new();
        while let Some(next) = world.glide(ride) {
            if let Some(&end) = self.ends.get(&ride) {
                ride = end;
                break;
            }
            // A ride that goes round in circles finds this again, and ends where it began.
            self.ends.insert(ride, ride);
            trail.push(ride);
            entered[next.0 as usize] = true;
            ride = next;
        }
        self.ends.extend(trail.into_iter().map(|earlier| (earlier, ride)));
        ride
    }
}
