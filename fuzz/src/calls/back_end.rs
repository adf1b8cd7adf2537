//! A back end that draws nothing, and checks that each command keeps the manual's rules.

use std::collections::HashMap;
use std::slice;
use trochoid::commands::*;

#[derive(Default)]
pub struct BackEnd {
    /// The command that made each resource. What it points to is gone.
    resources: HashMap<u32, wave_command>,
}

impl BackEnd {
    #[track_caller]
    fn find(&self, id: u32, kind: u32) -> wave_arguments {
        assert_eq!(self.resources[&id].kind, kind);
        self.resources[&id].with
    }

    /// # Safety
    /// The commands are from the last plan.
    pub unsafe fn run(&mut self, commands: &[wave_command], mut is_in_pass: bool) {
        let (is_in_host_pass, mut has_passes) = (is_in_pass, is_in_pass);
        for command @ &wave_command { kind, id, with } in commands {
            assert_eq!(is_in_pass, kind >= WAVE_END_PASS);
            assert!(kind >= WAVE_BEGIN_RENDER || !has_passes, "uploads come before passes");
            // SAFETY: the kind says which member is set, and the caller's promise covers its pointers.
            unsafe {
                match kind {
                    WAVE_CREATE_BUFFER => assert!(with.buffer.bytes > 0),
                    WAVE_CREATE_TEXTURE => {
                        let wave_texture_desc { width, height, depth, levels, .. } = with.texture;
                        assert!(
                            width.min(height).min(depth) > 0
                                && width.max(height) >> (levels - 1) > 0
                        );
                    }
                    WAVE_CREATE_VIEW => assert!(self.resources.contains_key(&with.view.texture)),
                    WAVE_CREATE_GROUP => {
                        for entry in slice::from_raw_parts(with.group.entries, with.group.count) {
                            let made = self.resources[&entry.resource];
                            let is_buffer = made.kind == WAVE_CREATE_BUFFER;
                            assert!(
                                !is_buffer || entry.offset + entry.bytes <= made.with.buffer.bytes
                            );
                        }
                    }
                    WAVE_DESTROY => _ = self.resources.remove(&id),
                    WAVE_WRITE_BUFFER => {
                        let end = with.write.offset + with.write.bytes as u64;
                        assert!(end <= self.find(id, WAVE_CREATE_BUFFER).buffer.bytes);
                    }
                    WAVE_WRITE_TEXTURE => {
                        let (write, texture) =
                            (with.write, self.find(id, WAVE_CREATE_TEXTURE).texture);
                        let size = [texture.width, texture.height]
                            .map(|side| (side >> write.level).max(1));
                        assert!(
                            write.extent[..2] == size
                                && write.first + write.extent[2] <= texture.depth
                        );
                    }
                    WAVE_BEGIN_RENDER => {
                        _ = self
                            .find(self.find(id, WAVE_CREATE_VIEW).view.texture, WAVE_CREATE_TEXTURE)
                    }
                    WAVE_DRAW | WAVE_DISPATCH => {
                        self.find(id, WAVE_CREATE_PIPELINE);
                        let groups =
                            if kind == WAVE_DRAW { with.draw.groups } else { with.dispatch.groups };
                        groups
                            .into_iter()
                            .filter(|&id| id != 0)
                            .for_each(|id| _ = self.find(id, WAVE_CREATE_GROUP));
                        assert!(!is_in_host_pass || kind == WAVE_DRAW && with.draw.viewport[2] > 0);
                    }
                    _ => {}
                }
            }
            if kind <= WAVE_IMPORT_TEXTURE {
                assert!(id != 0 && self.resources.insert(id, *command).is_none());
            }
            is_in_pass = kind >= WAVE_BEGIN_RENDER && kind != WAVE_END_PASS;
            has_passes |= is_in_pass;
        }
        assert_eq!(is_in_pass, is_in_host_pass);
    }
}
