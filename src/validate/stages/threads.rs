//! The rules for thread counts and wave sizes.

use std::ops::RangeInclusive;

use super::require;
use crate::dxil::{shader::Entry, shader_model::Stage};

const MOST_THREADS: u32 = 1024;
const MOST_THREADS_IN_Z: u32 = 64;
const MOST_MESH_THREADS: u32 = 128;
const WAVE_SIZES: RangeInclusive<u32> = 4..=128;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(
        "\"hlsl.numthreads\" is {0:?}, expected 1 to {MOST_THREADS} threads with at most \
         {MOST_THREADS_IN_Z} in z"
    )]
    Threads([u32; 3]),
    #[error("\"hlsl.numthreads\" is {0:?}, expected 1 to {MOST_MESH_THREADS} threads")]
    MeshThreads([u32; 3]),
    #[error("only a compute shader or a node has a wave size")]
    WaveStage,
    #[error(
        "\"hlsl.wavesize\" is {0:?}, expected powers of two from 4 to 128: the least, then \
         optionally the greatest and a preferred one between them"
    )]
    WaveSize([u32; 3]),
}

fn check_wave_size(wave_size: [u32; 3]) -> Result<(), Problem> {
    let is_size = |lanes: u32| lanes == 0 || lanes.is_power_of_two() && WAVE_SIZES.contains(&lanes);
    let is_ordered = match wave_size {
        [_, 0, preferred] => preferred == 0,
        [0, ..] => false,
        [least, greatest, 0] => least <= greatest,
        [least, greatest, preferred] => (least..=greatest).contains(&preferred),
    };
    require(is_ordered && wave_size.into_iter().all(is_size), Problem::WaveSize(wave_size))
}

pub fn check(entry: &Entry) -> Result<(), Problem> {
    let &Entry { stage, threads, wave_size, .. } = entry;
    let count = threads.into_iter().fold(1, u32::saturating_mul);
    if matches!(stage, Stage::Mesh | Stage::Amplification) {
        require((1..=MOST_MESH_THREADS).contains(&count), Problem::MeshThreads(threads))?;
    } else if entry.has_threads() {
        let fits = (1..=MOST_THREADS).contains(&count) && threads[2] <= MOST_THREADS_IN_Z;
        require(fits, Problem::Threads(threads))?;
        return check_wave_size(wave_size);
    }
    require(wave_size == [0; 3], Problem::WaveStage)
}
