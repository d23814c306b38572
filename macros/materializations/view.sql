{# A view that is replaced in one statement, and that --empty does not turn into a view of no rows. #}
{% materialization braze_view, default %}
    {% set view = this.incorporate(type='view') %}
    {% set query = braze_currents.without_empty(sql) %}
    {% do braze_currents.start_model(view) %}
    {% do braze_currents.check_contract(query) %}
    {% do braze_currents.create_view(view, query) %}
    {% do braze_currents.finish_model(view, query, 'OK') %}
    {{ return({'relations': [view]}) }}
{% endmaterialization %}


{% macro without_empty(sql) %}
    {{ return(modules.re.sub('\\(select \\* from ([^\\n]+?) where false limit 0\\)', '\\1', sql) if flags.EMPTY else sql) }}
{% endmacro %}
