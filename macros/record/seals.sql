{# A seal is a day's row count and checksum, recorded when it closes. #}

{# Over values that erasure keeps, so that erasure does not break the seal. #}
{% macro event_seals(store, from_date) -%}
    select
        cast(create_timestamp as date) as day,
        count(*) as row_count,
        cast(sum({{ braze_currents.row_hash([
            'event_type', 'event_id', 'event_timestamp', 'create_timestamp', 'user_id', 'app_id', 'app_group_id',
            'name', 'order_total', 'order_currency', 'duration', 'orphaned_by_id', 'campaign_id', 'problem',
        ]) }}) as bigint) as checksum
    from {{ store }}
    where outcome = 'stored' and create_timestamp >= cast({{ from_date }} as timestamp)
    group by 1
{%- endmacro %}


{# A null declared feature adds nothing, so that a new column leaves the seals of closed days whole. #}
{% macro snapshot_seals(snapshot, condition) -%}
    {%- set built_in = graph.nodes['model.braze_currents.snapshot_braze_customers'].columns | list if execute else [] -%}
    select
        snapshot_date as day,
        count(*) as row_count,
        cast(sum(
            {{ braze_currents.row_hash(built_in[1:built_in.index('whatsapp_subscription_state') + 1] if built_in else ['customer_id']) }}
            {%- for name in braze_currents.declared_names() %}
            {%- set column = braze_currents.own_column(name) %}
            + case when {{ column }} is null then 0 else {{ braze_currents.row_hash(['customer_id', column]) }} end
            {%- endfor %}
        ) as bigint) as checksum
    from {{ snapshot }}
    where {{ condition }}
    group by 1
{%- endmacro %}


{# Hooks of the snapshot. Before an erasure its rows are taken out of their days' seals, and after it put back. #}
{% macro seal_erased_rows(sign) %}
    {% set work = model.get('braze_batch') %}
    {% if work and work.erasure_scope and not braze_currents.has_transactions() %}
        {# That could not be repeated after a kill, so here the days are sealed again as they now are. #}
        {% do braze_currents.reseal('not ' ~ braze_currents.is_redone('{0}', work), 'cast(null as timestamp)') if sign > 0 %}
    {% elif work and work.erasure_scope %}
        {% set rows = 'customer_id in (select user_id from ' ~ work.erasure_scope ~ ') and not ' ~ braze_currents.is_redone('snapshot_date', work) %}
        {% do braze_currents.add_seals('select day, ' ~ sign ~ ' * row_count as row_count, ' ~ sign ~ ' * checksum as checksum, '
            ~ 'cast(null as timestamp) as changed_at from (' ~ braze_currents.snapshot_seals(this, rows) ~ ') as found') %}
    {% endif %}
{% endmacro %}


{# Brings the seals of the days just written up to date. A day whose rows came out different gets a `changed_at`. #}
{% macro seal_written_days() %}
    {% set work = model.get('braze_batch') %}
    {% set now = braze_currents.literal(run_started_at.astimezone(modules.pytz.utc).replace(tzinfo=none)) %}
    {% do braze_currents.reseal(braze_currents.is_redone('{0}', work), 'case when day >= ' ~ braze_currents.literal(work.kept_from) ~ ' then ' ~ now ~ ' end') if work %}
{% endmacro %}


{# Adds what the seals lack, for the days that meet a condition on `{0}`. #}
{% macro reseal(condition, changed_at) %}
    {% set sql %}
        select day, cast(sum(sides.row_count) as bigint) as row_count, cast(sum(sides.checksum) as bigint) as checksum, {{ changed_at }} as changed_at
        from (
            {{ braze_currents.snapshot_seals(this, condition.format('snapshot_date')) }}
            union all
            select day, -row_count, -checksum from {{ braze_currents.own_relation('stg_braze_seals') }} where {{ condition.format('day') }}
        ) as sides
        group by day
        having sum(sides.row_count) <> 0 or sum(sides.checksum) <> 0
    {% endset %}
    {% do braze_currents.add_seals(sql) %}
{% endmacro %}


{% macro add_seals(query) %}
    {% set seals = braze_currents.writable_table('stg_braze_seals') %}
    {% do braze_currents.insert(seals, ['day', 'row_count', 'checksum', 'changed_at', 'hash_probe'],
        'select *, ' ~ braze_currents.hash_probe() ~ ' as hash_probe from (' ~ query ~ ') as seals') if seals %}
{% endmacro %}


{# An engine may change its hash in an upgrade. Where this differs from a seal's, only the counts are compared. #}
{% macro hash_probe() -%}
    {%- set text = dbt.type_string() -%}
    {{ braze_currents.row_hash([
        "cast('a text longer than twelve bytes' as " ~ text ~ ')', "cast('short' as " ~ text ~ ')', "timestamp '2025-01-01 12:00:00'",
        'cast(1.5 as ' ~ braze_currents.type_double() ~ ')', 'cast(1.5 as ' ~ braze_currents.type_decimal(18) ~ ')', 'cast(1.5 as ' ~ braze_currents.type_decimal(38) ~ ')',
        'cast(7 as bigint)', 'cast(7 as integer)', 'cast(null as ' ~ text ~ ')',
    ]) }}
{%- endmacro %}
