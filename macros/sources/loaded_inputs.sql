{# The user's saved files, as `currents load` last read them. Each has a row with no line, so that an empty one is known too. #}

{# The place that a var's file is: its {path}, or a {problem} if the latest load did not read it. #}
{% macro loaded_input(name, path) %}
    {% set is_loaded = load_cached_relation(braze_currents.inbox('inputs'))
        and braze_currents.fetch(braze_currents.rows_of_loaded_inputs([{'input': name, 'path': path}]) ~ ' limit 1') %}
    {{ return({'path': path} if is_loaded else {
        'problem': 'The var ' ~ name ~ ' names a file that `currents load` has not read. Run it with the same target and settings, or make the file a seed.',
    }) }}
{% endmacro %}


{# Stands for stg_braze_input_files, or is none if no place is a file. A file that no var names any more does not count. #}
{% macro loaded_input_files(places) %}
    {% set files = places | selectattr('path') | list %}
    {{ return('(' ~ braze_currents.rows_of_loaded_inputs(files) ~ ' and (line is not null or problem is not null)) as saved' if files else none) }}
{% endmacro %}


{% macro rows_of_loaded_inputs(files) -%}
    select * from {{ braze_currents.inbox('inputs') }} where (
        {%- for file in files %}(input = {{ braze_currents.text(file.input) }} and place = {{ braze_currents.text(file.path) }}){{ ' or ' if not loop.last }}{% endfor -%}
    )
{%- endmacro %}
