select
    figure_date,
    metric,
    dashboard_count,
    cast(sum(currents_count) as bigint) as currents_count,
    cast(sum(naive_count) as bigint) as naive_count,
    cast(sum(explained_by_orphans) as bigint) as explained_by_orphans,
    cast(sum(explained_by_missing_ends) as bigint) as explained_by_missing_ends,
    cast(sum(explained_by_phantoms) as bigint) as explained_by_phantoms,
    cast(dashboard_count - sum(workspaces.naive_count) as bigint) as gap,
    cast(dashboard_count - sum(workspaces.currents_count) as bigint) as unexplained,
    is_closed
from {{ ref('rpt_braze_reconciliation_by_workspace') }} as workspaces
group by figure_date, metric, dashboard_count, is_closed
