from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.analysis.chances import CALIBRATION
from games.management.commands._options import add_run_options, deadline, positive, positive_real

_RESUMING = ("all", "play", "fit")


class Command(BaseCommand):
    help = "Train Master's network from self-play. `all`, `play` and `fit` resume if run again."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        stages = parser.add_subparsers(dest="stage", required=True)
        whole = stages.add_parser("all", help="generations of self-play, fit and match")
        play = stages.add_parser("play", help="self-play alone")
        fit = stages.add_parser("fit", help="a fit alone")
        fit.add_argument("output", type=Path, help="the weights file to write")
        fit.add_argument("folders", type=Path, nargs="+", help="of self-play games, newest last")
        whole.add_argument("--generations", type=positive, default=1)
        whole.add_argument("--pairs", type=positive, default=1000, help="in a match, at most")
        for stage in (whole, play):
            stage.add_argument("folder", type=Path, help="where the results are kept")
            stage.add_argument("--games", type=positive, default=20_000)
            stage.add_argument("--nodes", type=positive, default=3000, help="per move")
        for stage in (whole, fit):
            stage.add_argument("--samples", type=positive, default=20_000_000)
            stage.add_argument("--rate", type=positive_real, default=0.002, help="of learning")
        tune = stages.add_parser("tune", help="the search's settings, all together")
        tune.add_argument("--pairs", type=positive, default=10_000, help="of games")
        tune.add_argument("--nodes", type=positive, default=5000, help="per move")
        for stage in (whole, play, fit, tune):
            stage.add_argument("--weights", default="shipped", help="a file, shipped or untrained")
            add_run_options(stage)
        calibrate = stages.add_parser("calibrate", help="the review's curve from score to chance")
        calibrate.add_argument("--output", type=Path, default=CALIBRATION)
        calibrate.add_argument("--games", type=positive, default=400)
        calibrate.add_argument("--nodes", type=positive, default=3000, help="per move")
        add_run_options(calibrate)

    def handle(self, *args: Any, **options: Any) -> None:
        stages = {
            "all": self._all,
            "play": self._play,
            "fit": self._fit,
            "tune": self._tune,
            "calibrate": self._calibrate,
        }
        stage = stages[options["stage"]]
        advice = " Run the same command again to resume." if options["stage"] in _RESUMING else ""
        try:
            done = stage(options, deadline(options["seconds"]))
        except (OSError, ValueError) as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError(f"Interrupted.{advice}") from None
        self.stdout.write("Done." if done else f"Out of time.{advice}")

    def _all(self, options: dict[str, Any], until: float) -> bool:
        from games.training._pipeline import Pipeline

        names = ("folder", "generations", "games", "nodes", "samples", "rate", "pairs", "seed")
        sizes = {name: options[name] for name in names}
        pipeline = Pipeline(start=options["weights"], report=self.stdout.write, **sizes)
        return pipeline.run(options["workers"], until)

    def _play(self, options: dict[str, Any], until: float) -> bool:
        from games.training._players import read_weights
        from games.training._selfplay import SelfPlay

        sizes = {name: options[name] for name in ("folder", "games", "nodes", "seed")}
        selfplay = SelfPlay(weights=read_weights(options["weights"]), **sizes)
        return selfplay.run(options["workers"], until)

    def _fit(self, options: dict[str, Any], until: float) -> bool:
        from games.training._fit import Fit
        from games.training._players import read_weights

        sizes = {name: options[name] for name in ("output", "folders", "samples", "rate", "seed")}
        if losses := Fit(start=read_weights(options["weights"]), **sizes).run(until):
            self.stdout.write(str(losses))
        return losses is not None

    def _tune(self, options: dict[str, Any], until: float) -> bool:
        from games.training._players import read_weights
        from games.training._tuning import Tuning

        sizes = {name: options[name] for name in ("nodes", "pairs", "seed")}
        found = Tuning(read_weights(options["weights"]), **sizes).run(options["workers"], until)
        settings = (f"{name}={value}" for name, value in found.items())
        self.stdout.write(",".join([options["weights"], *settings]))
        return True

    def _calibrate(self, options: dict[str, Any], until: float) -> bool:
        from games.training._calibration import Calibration

        sizes = {name: options[name] for name in ("output", "games", "nodes", "seed")}
        for line in Calibration(**sizes).run(options["workers"], until):
            self.stdout.write(line)
        return True
