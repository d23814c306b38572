select * from {{ ref('braze_currents', 'snapshot_braze_customers') }}
