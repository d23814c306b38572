select
    cohort_week,
    is_new,
    weeks_since,
    cast(sum(cohort_customers) as bigint) as cohort_customers,
    cast(sum(active_customers) as bigint) as active_customers,
    {{ braze_currents.share('sum(workspaces.active_customers)', 'sum(workspaces.cohort_customers)') }} as retention,
    is_complete
from {{ ref('rpt_braze_retention_by_workspace') }} as workspaces
group by cohort_week, is_new, weeks_since, is_complete
