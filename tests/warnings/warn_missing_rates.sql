{% set messages %}
select
    count(*) || ' amounts in ' || coalesce(currency, 'no stated currency') || ' have no exchange rate, '
    || 'so their customers have null revenue. Add a rate dated ' || cast(min(event_timestamp) as date)
    || ' or earlier to braze_exchange_rates, and build once with restate_from: '
    || cast(min(known_at) as date) || '.' as message
from {{ ref('int_braze_revenue') }}
where revenue is null
group by currency
{% endset %}
{{ braze_currents.warning(messages, only_if='select 1 from ' ~ ref('dim_braze_customers') ~ ' where revenue_lifetime is null') }}
