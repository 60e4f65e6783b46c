//! Gives each resource its place.

pub mod cbuffer_access;
pub mod implicit_binding;
pub mod unused_resources;
