{#
    Puts the caller after the nodes that hold the tables, and returns their relations. A host's node is linked only when
    the var names it: dbt warns about a package's ref that the host captures, and a partial parse does not see the capture.
#}
{% macro link_inputs() %}
    {% set links = {} %}
    {% for name in braze_currents.input_names() %}
        {% set given = braze_currents.input_var(name) %}
        {% if target.profile_name != 'braze_currents' or target.type != 'duckdb' %}
            {% do links.update({'braze_currents.' ~ name: ref('braze_currents', name)}) %}
        {% endif %}
        {% do links.update({project_name ~ '.' ~ given.ref: ref(project_name, given.ref)}) if given.ref %}
        {% do links.update({name: source(*given.source)}) if given.source %}
    {% endfor %}
    {{ return(links) }}
{% endmacro %}


{% macro how_to_link(name) %}
    {{ return('So that dbt always builds it first, add this under vars in dbt_project.yml: ' ~ name ~ ": ref('" ~ name ~ "')") }}
{% endmacro %}


{# Whether a node's relation exists. A seed has no parents, so one that this build loads has started, and is given a minute. #}
{% macro is_loaded(node, relation) %}
    {% set is_loading = node.resource_type == 'seed' and flags.WHICH == 'build' and node.unique_id in selected_resources %}
    {% for attempt in range(240 if is_loading else 0) if not load_relation(relation) %}
        {% do braze_currents.pause() %}
    {% endfor %}
    {{ return(load_relation(relation) is not none) }}
{% endmacro %}


{#
    For on-run-end: why the run must fail, or none. dbt does not put a host's node before ours unless a var names it.
    If one finished after it was read, it is read again, and any row that was missed fails the run.
#}
{% macro late_input(results) %}
    {% set built = results | selectattr('status', '==', 'success') | list %}
    {% for reader in built if reader.node.unique_id == 'model.braze_currents.stg_braze_input_rows' and not flags.EMPTY %}
        {% set read_at = reader.timing | map(attribute='started_at') | min %}
        {% set late = [] %}
        {% for result in built if result.node.name in braze_currents.input_names() and result.timing | map(attribute='completed_at') | max > read_at %}
            {% do late.append(result.node.name) %}
        {% endfor %}
        {% set sql %}
            select 1 as found
            from ({{ reader.node.compiled_code }}) as listed
            full join {{ reader.node.relation_name }} as seen on listed.row_key = seen.row_key
            where listed.row_key is null or seen.row_key is null
            limit 1
        {% endset %}
        {% if late and braze_currents.fetch(sql) %}
            {{ return(late[0] ~ ' was built after it had been read, so this run missed its changes. ' ~ braze_currents.how_to_link(late[0])) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The pre-hook of stg_braze_inputs. Later models look for changes since their last build, and would miss one made within it. #}
{% macro refuse_changes_within_run() %}
    {% set work = model.get('braze_batch') %}
    {% if work and work.after_build_id >= work.build_id
        and braze_currents.fetch('select 1 as found from (\n' ~ braze_currents.batch_sql(work) ~ '\n) as changes limit 1') %}
        {% do braze_currents.stop('Your tables have changed, and this selection starts no new build that could apply that. '
            ~ 'Run dbt build -s package:braze_currents.') %}
    {% endif %}
{% endmacro %}
