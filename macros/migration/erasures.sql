{# What erasure missed in format 1. The events that it missed are blanked by this build, which looks at all of history. #}

{# An external id that was typed in the user_id column was kept in clear text. #}
{% macro forget_mistyped_erasures() %}
    {% set erased = braze_currents.writable_table('stg_braze_erased_profiles') %}
    {% set sql %}
        delete from {{ erased }} as erased
        where true
        {%- for table, column in [
            ('stg_braze_event_store', 'user_id'), ('stg_braze_event_store', 'orphaned_by_id'),
            ('stg_braze_past_owners', 'user_id'), ('stg_braze_past_owners', 'customer_id'),
        ] %}
            and not exists (select 1 from {{ braze_currents.own_relation(table) }} as known where known.{{ column }} = erased.user_id)
        {%- endfor %}
    {% endset %}
    {% do adapter.execute(sql) if erased %}
{% endmacro %}


{#
    A historical merge that was removed left one person's id or traits in another's closed rows, out of erasure's reach.
    Removes each value that none of the row's present profiles carries, and returns the first day changed.
#}
{% macro remove_stray_values(kept, build) %}
    {% set days = [] %}
    {% set have_inputs_changed = build.inputs_build_id > 1 %}
    {% if have_inputs_changed and 'model.braze_currents.int_braze_export_ids' in kept %}
        {% set ids = braze_currents.own_relation('int_braze_export_ids') %}
        {% set is_stray = braze_currents.is_stray_value(ids, 'user_id', 'external_user_id', holder='user_id', carrier='into_id') %}
        {% do days.append(braze_currents.fetch_one('select min(from_date) as day from ' ~ ids ~ ' where ' ~ is_stray).day) %}
        {% do adapter.execute('update ' ~ ids ~ ' set external_user_id = null where ' ~ is_stray) %}
    {% endif %}

    {% set snapshot = braze_currents.own_relation('snapshot_braze_customers') %}
    {% for trait in ['external_user_id', 'country', 'language', 'timezone', 'platform']
        if have_inputs_changed and 'model.braze_currents.snapshot_braze_customers' in kept %}
        {% set is_stray = braze_currents.is_stray_value(snapshot, 'customer_id', trait, holder='into_id', carrier='user_id') %}
        {% set day = braze_currents.fetch_one('select min(snapshot_date) as day from ' ~ snapshot ~ ' where ' ~ is_stray).day %}
        {% if day %}
            {% do days.append(day) %}
            {% do braze_currents.seal_without(snapshot, trait, is_stray) %}
            {% do adapter.execute('update ' ~ snapshot ~ ' set ' ~ trait ~ ' = null where ' ~ is_stray) %}
        {% endif %}
    {% endfor %}
    {{ return(days | select | min | default(none)) }}
{% endmacro %}


{# A condition on the table's rows. Each `holder` of a merge path may show what the events of its `carrier` say. #}
{% macro is_stray_value(table, id, column, holder, carrier) %}
    {% set sql %}
        with carried as (select distinct user_id, {{ column }} from {{ braze_currents.own_relation('stg_braze_event_store') }})
        select distinct {{ id }} as id, {{ column }} as value from {{ table }} where {{ column }} is not null
        except distinct
        select user_id, {{ column }} from carried
        except distinct
        select paths.{{ holder }}, carried.{{ column }}
        from {{ braze_currents.format_1_merge_paths() }} as paths
        inner join carried on paths.{{ carrier }} = carried.user_id
    {% endset %}
    {{ return('exists (select 1 from ' ~ braze_currents.scratch('braze_changes', sql) ~ ' as strays where strays.id = ' ~ id ~ ' and strays.value = ' ~ column ~ ')') }}
{% endmacro %}


{# Moves the seals to what they will be once the trait is null in these rows, so that their days are exported again. #}
{% macro seal_without(snapshot, trait, condition) %}
    {% set columns = braze_currents.columns_of('select * from ' ~ snapshot) %}
    {% set sealed = columns[1:columns.index('whatsapp_subscription_state') + 1] %}
    {% set after = sealed[:sealed.index(trait)] + [braze_currents.as_text('null')] + sealed[sealed.index(trait) + 1:] %}
    {% set sql %}
        select
            snapshot_date as day,
            0 as row_count,
            sum({{ braze_currents.row_hash(after) }} - {{ braze_currents.row_hash(sealed) }}) as checksum,
            {{ braze_currents.literal(run_started_at.astimezone(modules.pytz.utc).replace(tzinfo=none)) }} as changed_at
        from {{ snapshot }}
        where {{ condition }}
        group by snapshot_date
    {% endset %}
    {% do braze_currents.add_seals(sql) %}
{% endmacro %}
