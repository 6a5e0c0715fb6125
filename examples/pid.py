"""Holds a hot plate at 80 °C with a PID controller, through a draught that starts after ten minutes."""

import hearth

TARGET, MOST_WATTS, STEP = 80, 300, 2  # °C, W, s
GAIN, INTEGRAL_TIME, DERIVATIVE_TIME = 25, 60, 2  # W/K, s, s


def control() -> hearth.History:
    plate = hearth.Scene((100, 10), cells=50, material="aluminium", unit="mm", thickness=100)
    plate.add_boundary("top", name="air", ambient=20, h="t < 600 ? 15 : 80")
    plate.add_region(name="heater", rect=(30, 0, 70, 2), power=0).add_probe("sensor", (10, 10))

    simulation = hearth.Simulation(plate)
    integral, before = 0.0, simulation.probes["sensor"]
    while simulation.time < 1200:
        now = simulation.probes["sensor"]
        wanted = GAIN * (TARGET - now + integral / INTEGRAL_TIME - DERIVATIVE_TIME * (now - before) / STEP)
        watts = min(max(wanted, 0), MOST_WATTS)
        if watts == wanted:  # or the integral would wind up while the heater can do no more
            integral += (TARGET - now) * STEP
        before = now
        simulation.set({"region.heater.power": watts}).advance(STEP)
    return simulation.history


if __name__ == "__main__":
    history = control()
    sensor, watts = history.probes["sensor"], history.heat_flow["heater"]
    for row in range(0, len(history.time), 50):
        print(f"{history.time[row]:5.0f} s {sensor[row]:6.2f} °C {watts[row]:6.1f} W")
