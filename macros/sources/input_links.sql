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


{#
    For on-run-end: why the run must fail, or none. dbt does not order a host's node that no var names before ours.
    A seed has no parents and so runs early, but if it or a model finished late, a request in it may have been missed.
#}
{% macro late_input(results) %}
    {% for reader in results if reader.node.unique_id == 'model.braze_currents.stg_braze_input_rows' and reader.status == 'success' %}
        {% set read_at = (reader.timing | selectattr('name', '==', 'execute') | first).started_at %}
        {% for result in results if result.node.name in braze_currents.input_names() and result.status == 'success'
            and result.node.resource_type in (['model'] if braze_currents.reads_input_files() else ['model', 'seed'])
            and result.timing | map(attribute='completed_at') | max > read_at %}
            {{ return('The ' ~ result.node.resource_type ~ ' ' ~ result.node.name ~ ' was built after it had been read, so this run may have '
                ~ 'missed its newest rows. ' ~ braze_currents.how_to_link(result.node.name)) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
