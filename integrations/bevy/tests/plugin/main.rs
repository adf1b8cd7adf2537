//! The plugin in whole apps. Those that draw need a GPU, or Mesa's llvmpipe on Vulkan.

mod drawing;
mod floating;
mod harness;
mod scenes;
