//! Sets `cfg(optimised)`. The kernel is inlined whole so that it gets its back end's instructions.
//! With no optimiser to share stack slots, that would take over a megabyte of stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
