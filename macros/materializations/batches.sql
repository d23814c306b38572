{#
    Cuts the days from `first` into batches of about `max_events`, which bounds memory. The last has the end given.
    A weekly batch also ends before each Monday, unless the warehouse is so small that statements cost more than rows.
#}
{% macro batches(first, end, max_events, is_weekly=false) %}
    {% set days = braze_currents.fetch('select day, row_count from (' ~ braze_currents.closed_days(braze_currents.ledger('days')) ~ ') as days order by day')
        if (end or modules.datetime.date.today()) - first > modules.datetime.timedelta(1) else [] %}
    {% set longest = (91 if days | sum(attribute='row_count') < 20000 else 7) if is_weekly else none %}
    {% set batches = [{'first': first, 'end': end}] %}
    {% set batch = namespace(events=0) %}
    {% for row in days if row.day >= first and (not end or row.day < end) %}
        {% set is_cut = batch.events + row.row_count > max_events or (longest and (row.day - braze_currents.earliest_date()).days % longest == 0) %}
        {% if is_cut and not loop.first %}
            {% do batches[-1].update({'end': row.day}) %}
            {% do batches.append({'first': row.day, 'end': end}) %}
            {% set batch.events = 0 %}
        {% endif %}
        {% set batch.events = batch.events + row.row_count %}
    {% endfor %}
    {{ return(batches if not end or first < end else []) }}
{% endmacro %}
