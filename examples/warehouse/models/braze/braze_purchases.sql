select * from {{ ref('braze_currents', 'fct_braze_purchases') }}
