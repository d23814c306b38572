{# Hooks of stg_braze_erased_profiles. #}

{# Erasure cannot be undone, and a placeholder id such as `undefined` is carried by many people. #}
{% macro refuse_sweeping_requests() %}
    {% set named, jumps = ref('int_braze_named_profiles'), ref('int_braze_merge_jumps') %}
    {% set sql %}
        with reached as (
            select named.line, coalesce(jumps.into_id, named.user_id) as customer_id,
                row_number() over (partition by named.line, named.user_id order by jumps.steps desc) as nearness
            from {{ named }} as named
            left join {{ jumps }} as jumps on named.user_id = jumps.user_id
            where named.exclusion_key is null and named.external_id_hash <> ''
                and not exists (select 1 from {{ this }} as erased where erased.user_id = named.user_id)
        )
        select line, count(distinct customer_id) as customers from reached where nearness = 1
        group by line having count(distinct customer_id) > 20 order by line
    {% endset %}
    {% for request in (braze_currents.fetch(sql) if 'braze_batch' in model else []) if request.line not in braze_currents.setting('confirm_erasure_lines') %}
        {% do braze_currents.stop('Line ' ~ request.line ~ ' of braze_erasure_requests would erase ' ~ request.customers ~ ' customers, so nobody was erased. '
            ~ 'If its id is a placeholder, remove the line. If it is right, build once with confirm_erasure_lines: [' ~ request.line ~ '].') %}
    {% endfor %}
{% endmacro %}


{% macro log_erasures() %}
    {% set jumps = ref('int_braze_merge_jumps') %}
    {% set sql %}
        with newly as (
            select user_id from {{ this }} group by user_id having min(build_id) > {{ [braze_currents.batch().after_build_id, braze_currents.batch().build_id - 1] | max }}
        )
        select count(*) as profiles, count(*) - count(erased.user_id) as customers
        from newly
        left join {{ jumps }} as merges on newly.user_id = merges.user_id and merges.steps = 1
        left join (select distinct user_id from {{ this }}) as erased on merges.into_id = erased.user_id
    {% endset %}
    {% set erased = 'braze_batch' in model and braze_currents.fetch_one(sql) %}
    {% if erased and erased.profiles %}
        {% do log('Currents: erased ' ~ erased.customers ~ (' customer' if erased.customers == 1 else ' customers') ~ ', with '
            ~ erased.profiles ~ (' profile' if erased.profiles == 1 else ' profiles'), info=true) %}
    {% endif %}
{% endmacro %}


{# For on-run-end, once every table has reached the build. Until then, an erased person can be read from a table's earlier versions. #}
{% macro drop_erased_versions(build) %}
    {% set dropped = braze_currents.progress_of([{'unique_id': 'versions'}]).get('versions', {}).build_id or 0 %}
    {% if braze_currents.fetch('select 1 as found from ' ~ braze_currents.readable_relation('stg_braze_erased_profiles') ~ ' where build_id > ' ~ dropped ~ ' limit 1') %}
        {% set tables = [load_cached_relation(braze_currents.inbox('rows')), load_cached_relation(braze_currents.inbox('inputs'))] %}
        {% for node in graph.nodes.values() if node.config.materialized in ('braze_batches', 'braze_store') or node.name == 'stg_braze_input_rows' %}
            {% do tables.append(adapter.get_relation(node.database, node.schema, node.alias)) %}
        {% endfor %}
        {% do braze_currents.drop_versions(tables | select | selectattr('is_table') | list) %}
        {% do braze_currents.note_progress('versions', build_id=build.build_id) %}
    {% endif %}
{% endmacro %}
