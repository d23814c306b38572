select * from {{ ref('braze_currents', 'dim_braze_customers') }}
