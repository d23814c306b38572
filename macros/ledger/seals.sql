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
    where outcome = 'stored' and create_timestamp >= {{ from_date }}
    group by 1
{%- endmacro %}


{# A null declared feature adds nothing, so that a new column leaves the seals of closed days whole. #}
{% macro snapshot_seals(snapshot, condition) -%}
    select
        snapshot_date as day,
        count(*) as row_count,
        cast(sum(
            {{ braze_currents.row_hash(['customer_id'] + braze_currents.built_in_features() | map(attribute='name') | list) }}
            {%- for feature in braze_currents.declared_features() %}
            {%- set column = braze_currents.identifier(feature.name) %}
            + case when {{ column }} is null then 0 else {{ braze_currents.row_hash(['customer_id', column]) }} end
            {%- endfor %}
        ) as bigint) as checksum
    from {{ snapshot }}
    where {{ condition }}
    group by 1
{%- endmacro %}


{# Adds the matching snapshot rows to their days' seals, or with sign -1 takes them out. #}
{% macro seal_snapshot(snapshot, condition, sign=1) %}
    {% set sql %}
        select day, {{ sign }} * row_count as row_count, {{ sign }} * checksum as checksum, {{ braze_currents.hash_probe() }} as hash_probe
        from ({{ braze_currents.snapshot_seals(snapshot, condition) }}) as seals
    {% endset %}
    {% do braze_currents.append(braze_currents.ledger('seals'), sql) %}
{% endmacro %}


{# An engine may change its hash in an upgrade. Where this differs from a seal's, only the counts are compared. #}
{% macro hash_probe() -%}
    {{ braze_currents.row_hash([
        "'a text longer than twelve bytes'", "'short'", "timestamp '2025-01-01 12:00:00'", 'cast(1.5 as double)',
        'cast(1.5 as decimal(18, 6))', 'cast(1.5 as decimal(38, 6))', 'cast(7 as bigint)', 'cast(7 as integer)', 'cast(null as string)',
    ]) }}
{%- endmacro %}
