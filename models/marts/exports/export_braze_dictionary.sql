{%- set rows = [] %}
{%- for asset in ['profiles', 'activations', 'engagements', 'conversions'] %}
    {%- do ref('export_braze_' ~ asset) %}
    {%- set columns = {} %}
    {%- if asset == 'profiles' %}
        {%- for name, description in braze_currents.declared_descriptions().items() %}
            {%- do columns.update({name: {'description': description}}) %}
        {%- endfor %}
        {%- do columns.update(graph.nodes['model.braze_currents.snapshot_braze_customers'].columns if execute else {}) %}
    {%- endif %}
    {%- do columns.update(graph.nodes['model.braze_currents.export_braze_' ~ asset].columns if execute else {}) %}
    {%- for name, column in columns.items() %}
        {%- do rows.append(["'" ~ asset ~ "'", "'" ~ name ~ "'", braze_currents.text(column.description)]) %}
    {%- endfor %}
{%- endfor %}

{% for asset, name, description in rows -%}
select {{ asset }} as asset, {{ name }} as column_name, {{ description }} as description  -- noqa: LT05, LT09
{{ 'union all' if not loop.last }}
{% endfor %}
