{% set messages %}
with week as (

    select
        count(*) as purchases,
        {{ braze_currents.share('count(*) - count(app_id)', 'count(*)') }} as phantom_share
    from {{ ref('int_braze_events') }}
    where order_total is not null and order_kind = 'purchase' and {{ braze_currents.in_last_week('create_timestamp') }}

)

select
    {{ braze_currents.percent('phantom_share') }} || ' of the purchases of the last 7 days have no app, so a join or filter on app_id '
    || 'loses them. Send app_id with purchases logged through the API, and keep is_phantom rows in your queries. '
    || 'See rpt_braze_phantom_purchases, or raise max_phantom_share.' as message
from week
where purchases >= {{ braze_currents.fewest_to_judge() }} and phantom_share > {{ braze_currents.setting('max_phantom_share') | float }}
{% endset %}
{{ braze_currents.warning(messages) }}
