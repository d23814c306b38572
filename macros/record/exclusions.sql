{# The earliest build whose rows may have gained or lost an exclusion. With nothing changed, only the new rows are matched. #}
{% macro first_build_to_match(batch) %}
    {% if not batch.is_incremental %}
        {{ return(0) }}
    {% endif %}
    {% set exclusions, profiles, seen = ref('stg_braze_exclusions'), ref('int_braze_excluded_profiles'), ref('stg_braze_seen_profiles') %}
    {% set sql %}
        with recorded as (
            select exclusion_key, profile_id, min(build_id) as build_id from {{ this }} where is_excluded group by exclusion_key, profile_id
        ),
        reasons as (
            -- A new exclusion.
            select 0 as build_id from {{ exclusions }} where added_build_id > {{ batch.after_build_id }}
            union all
            -- One that was removed, or that no longer reaches a profile.
            select recorded.build_id from recorded
            left join {{ exclusions }} as exclusions on recorded.exclusion_key = exclusions.row_key
            left join {{ profiles }} as profiles on recorded.exclusion_key = profiles.exclusion_key and recorded.profile_id = profiles.user_id
            where exclusions.row_key is null or (recorded.profile_id <> '' and profiles.user_id is null)
            union all
            -- A profile that one reaches for the first time.
            select seen.build_id from {{ profiles }} as profiles
            inner join {{ seen }} as seen on profiles.user_id = seen.user_id
            left join recorded on profiles.exclusion_key = recorded.exclusion_key and profiles.user_id = recorded.profile_id
            where recorded.profile_id is null
            union all
            -- A profile whose events had no workspace, and which turns out to be in an excluded one.
            select earlier.build_id from {{ exclusions }} as exclusions
            inner join {{ seen }} as seen on exclusions.value = seen.app_group_id and seen.build_id > {{ batch.after_build_id }}
            inner join {{ seen }} as earlier on seen.user_id = earlier.user_id and earlier.app_group_id is null
            union all
            select {{ batch.after_build_id }} + 1 from {{ exclusions }}
        )
        select coalesce(min(reasons.build_id), {{ batch.build_id }} + 1) as build_id from reasons
    {% endset %}
    {{ return(braze_currents.fetch_one(sql).build_id) }}
{% endmacro %}
