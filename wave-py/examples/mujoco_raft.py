"""Floats a MuJoCo body: each step, the water's load goes into `xfrc_applied`."""

import mujoco
import numpy as np

import trochoid

MODEL = f"""
<mujoco>
  <option timestep="0.01" gravity="0 0 -{trochoid.GRAVITY}"/>
  <worldbody>
    <body name="raft" pos="0 0 1">
      <freejoint/>
      <geom type="box" size="2 1 0.5" density="400"/>
    </body>
  </worldbody>
</mujoco>
"""

# The same box. MuJoCo gives half sizes with Z up, and a hull whole ones with Y up.
HULL = trochoid.Hull.box((4, 1, 2), density=400, physics=2)


def float_raft(sea: trochoid.Sea, duration: float) -> np.ndarray:
    """The raft's position after each step, in MuJoCo's axes."""
    model = mujoco.MjModel.from_xml_string(MODEL)
    data = mujoco.MjData(model)
    raft, motion, path = data.body("raft"), np.zeros(6), []
    for _ in range(round(duration / model.opt.timestep)):
        mujoco.mj_step1(model, data)
        mujoco.mj_objectVelocity(model, data, mujoco.mjtObj.mjOBJ_BODY, raft.id, motion, 0)
        load = HULL.water_load(
            sea,
            data.time,
            step=model.opt.timestep,
            up="z",
            position=raft.xpos,
            rotation=np.roll(raft.xquat, -1),
            angular_velocity=motion[:3],
            velocity=motion[3:],
        )
        raft.xfrc_applied = [*load.force, *load.torque]
        mujoco.mj_step2(model, data)
        path.append(data.qpos[:3].copy())
    return np.array(path)


if __name__ == "__main__":
    heights = float_raft(trochoid.Sea.jonswap(height=1.5, period=6, direction=30, physics=2), 60)[
        :, 2
    ]
    print(f"The raft rode from {heights.min():.2f} to {heights.max():.2f} m")
