from typing import Any

from binstudio.core.transforms.clusters import ClusterOptions, fit_clusters

from ..node import Carries, Port, Result, StudioNode


class ClusterRows(StudioNode):
    """Gives rows that lie close together across several columns one group number. Groups are
    numbered by the average of their standardized centre, lowest first. A row with a blank gets
    no group."""

    identifier = "cluster_rows"
    title = "Group Rows into Clusters"
    category = "Data Transformation/Scale and Reduce"
    icon = "scatter-plot-outline"
    tags = ["segment", "k-means", "similar"]
    takes = (Port("Dataset"),)
    gives = (Port("Results dataset"), Port("Cluster transformation", Carries.TRANSFORM))
    settings_type = ClusterOptions

    def compute(self, settings: ClusterOptions, *inputs: Any) -> Result:
        transform = fit_clusters(inputs[0], settings)
        return Result((transform.apply(inputs[0]), transform), transform.details())
