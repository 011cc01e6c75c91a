"""The helper behind perfteach, a course on how to measure a classifier.

docs/reference.md lists all that is public. The formulas are in the folder measures/.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from perfteach.measures import ClassProbabilities, ConfusionMatrix, MulticlassMatrix, Scores
from perfteach.measures.comparison import compare_accuracy, compare_auc
from perfteach.measures.probabilities import multiclass_log_loss

__all__ = ["ClassProbabilities", "ConfusionMatrix", "MulticlassMatrix", "Scores"]
__all__ += ["compare_accuracy", "compare_auc", "multiclass_log_loss"]
# The rest loads on first use, so that `import perfteach` costs little more than numpy.
__all__ += ["examples", "explore", "glossary", "plot_roc_curves"]
__all__ += ["evaluate", "read_predictions", "scorer"]  # your own data
__all__ += ["ask", "drill", "progress", "sheet"]  # teaching

if TYPE_CHECKING:
    from perfteach import examples, explore
    from perfteach import views as views
    from perfteach.own_data.estimators import evaluate, scorer
    from perfteach.own_data.predictions import read_predictions
    from perfteach.practice import sheet
    from perfteach.teaching.tutor.drilling import drill
    from perfteach.teaching.tutor.lessons import ask
    from perfteach.teaching.tutor.progress import progress
    from perfteach.views import plots as plots
    from perfteach.views.formulas import glossary
    from perfteach.views.plots import plot_roc_curves
else:
    _HOMES = {
        "ask": ".teaching.tutor.lessons",
        "drill": ".teaching.tutor.drilling",
        "evaluate": ".own_data.estimators",
        "examples": ".examples",
        "explore": ".explore",
        "glossary": ".views.formulas",
        "plot_roc_curves": ".views.plots",
        "plots": ".views.plots",
        "progress": ".teaching.tutor.progress",
        "read_predictions": ".own_data.predictions",
        "scorer": ".own_data.estimators",
        "sheet": ".practice",
        "views": ".views",
    }
    __dir__ = __all__.copy

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = import_module(_HOMES[name], __name__)
        return getattr(home, name, home)
