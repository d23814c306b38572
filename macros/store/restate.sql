{# Time rule: an event delivered for a day that was already closed enters the record on the first open day. #}
{% macro stamp(delivered_at, first_open_day) -%}
    greatest({{ delivered_at }}, cast({{ first_open_day }} as timestamp))
{%- endmacro %}


{# Stamps the events and rejects of the reopened days again, from the earliest hour of any of their deliveries. #}
{% macro restate(store, day) %}
    {% set rows %}
        with duplicates as (
            select 'stored' as outcome, event_type, event_id, min(delivered_at) as delivered_at
            from {{ store }}
            where outcome = 'duplicate'
            group by event_type, event_id
        ),
        restamped as (
            select
                store.*,
                {{ braze_currents.stamp('least(store.delivered_at, duplicates.delivered_at)', day) }} as stamp
            from {{ store }} as store
            left join duplicates
                on store.outcome = duplicates.outcome and store.event_type = duplicates.event_type and store.event_id = duplicates.event_id
            where store.outcome <> 'duplicate' and store.create_timestamp >= {{ day }}
        )
        select
            {% for column in braze_currents.store_columns() if column not in ('create_timestamp', 'known_at') %}{{ column }}, {% endfor %}
            stamp as create_timestamp,
            greatest(stamp, event_timestamp) as known_at
        from restamped
        where stamp <> create_timestamp
    {% endset %}
    {% do braze_currents.rewrite_store(store, rows) %}
{% endmacro %}
