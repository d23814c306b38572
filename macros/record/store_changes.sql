{# The two changes that a stored row can undergo. Each can be repeated, and moves the row's `loaded_at`. #}

{# Replaces the rows of a query over the store, with the given {column: new value}. #}
{% macro change_stored_rows(store, rows, values) %}
    {% set values = dict(values, loaded_at=braze_currents.literal(model.braze_batch.started_at)) %}
    {% set columns = adapter.get_columns_in_relation(store) | map(attribute='name') | map('lower') | list %}
    {% set sql %}
        select {% for column in columns %}{{ values.get(column, column) }} as {{ column }}{{ ', ' if not loop.last }}{% endfor %}
        from ({{ rows }}) as changed
    {% endset %}
    {% do braze_currents.replace_rows(store, columns, sql, ['build_id', 'delivery_id']) %}
{% endmacro %}


{# The store's post-hook. Restating stamps the reopened days' rows again, from the earliest hour of any of their deliveries. #}
{% macro restamp_reopened_days() %}
    {% set run = model.get('braze_batch') %}
    {% if run and run.restate_from %}
        {% set first_open_day = 'cast(' ~ braze_currents.literal(run.open_from) ~ ' as timestamp)' %}
        {% set rows %}
            with duplicates as (
                select 'stored' as outcome, event_type, event_id, min(delivered_at) as delivered_at
                from {{ this }}
                where outcome = 'duplicate'
                group by event_type, event_id
            ),
            restamped as (
                select
                    store.*,
                    greatest(least(store.delivered_at, coalesce(duplicates.delivered_at, store.delivered_at)), {{ first_open_day }}) as stamp
                from {{ this }} as store
                left join duplicates
                    on store.outcome = duplicates.outcome and store.event_type = duplicates.event_type and store.event_id = duplicates.event_id
                where store.outcome <> 'duplicate' and (
                    store.create_timestamp >= {{ first_open_day }} or store.create_timestamp < '{{ run.first_day or braze_currents.earliest_date() }}'
                )
            )
            select * from restamped where stamp <> create_timestamp
        {% endset %}
        {% do braze_currents.change_stored_rows(this, rows, {'create_timestamp': 'stamp', 'known_at': 'greatest(stamp, coalesce(event_timestamp, stamp))'}) %}
    {% endif %}
{% endmacro %}


{# The post-hook of stg_braze_erased_profiles. A merge may carry the external id of either side. #}
{% macro blank_erased_events() %}
    {% set run = model.get('braze_batch') %}
    {% set store = run and braze_currents.writable_table('stg_braze_event_store') %}
    {% if store %}
        {% set is_erased = ' in (select user_id from ' ~ this ~ ')' %}
        {% set reasons = ['user_id' ~ is_erased, 'orphaned_by_id' ~ is_erased] + ([] if braze_currents.setting('include_pii') is true else ['user_id is null']) %}
        {# Older rows need looking at only if someone is newly erased, or include_pii may have changed. #}
        {% set is_whole = run.settings != run.earlier_settings or braze_currents.fetch('select 1 as found from ' ~ this ~ ' where build_id > ' ~ run.after_build_id ~ ' limit 1') %}
        {% set values = dict(braze_currents.blanked_payload(), is_blanked='true', unusable_time=braze_currents.as_text('null')) %}
        {# A search by one key skips the other columns of the rows that it passes over. One by either of two cannot. #}
        {% set rows %}
            {%- for reason in reasons %}
            select * from {{ store }}
            where not is_blanked and build_id > {{ 0 if is_whole else run.after_build_id }} and {{ reason }}
                {%- for earlier in reasons[:loop.index0] %} and not coalesce({{ earlier }}, false){% endfor %}
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        {% endset %}
        {% do braze_currents.change_stored_rows(store, rows, values) %}
        {% do braze_currents.blank_waiting_rows(this) %}
    {% endif %}
{% endmacro %}
