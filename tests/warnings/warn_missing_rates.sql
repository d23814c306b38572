{% set messages %}
with missing as (

    select
        currency,
        {{ braze_currents.as_text('count(*)') }} as amounts,
        cast(min(event_timestamp) as date) as event_date,
        cast(min(known_at) as date) as known_date
    from {{ ref('int_braze_revenue') }}
    where revenue is null and not is_repeat
    group by currency

)

select
    case
        when currency is null
            then amounts || ' amounts have no currency, so their customers have null revenue. See fct_braze_purchases.'
        else
            amounts || ' amounts in ' || currency || ' have no exchange rate, so their customers have null revenue. '
            || 'Add a rate dated ' || {{ braze_currents.as_text('event_date') }} || ' or earlier to braze_exchange_rates'
            || case when known_date < open_from then ', and build once with restate_from: ' || {{ braze_currents.as_text('known_date') }} else '' end
            || '.'
    end as message
from missing
cross join {{ ref('stg_braze_latest_build') }} as build
{% endset %}
{{ braze_currents.warning(messages, only_if='select 1 from ' ~ ref('dim_braze_customers') ~ ' where revenue_lifetime is null') }}
