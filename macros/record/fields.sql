{# Braze's fields that say nothing about a person. They are all that erasure keeps. #}
{% macro impersonal_fields() %}
    {{ return('
        abort_type activity_attributes_type ad_id_type ad_tracking_enabled agent_id agent_name answer_type
        app_group_api_id archived attempt_count banner_placement_id browser button_action_type button_id cache_hit
        cache_tokens campaign_id campaign_name canvas_api_id canvas_entry_id canvas_id canvas_name canvas_step_api_id
        canvas_step_id canvas_step_message_variation_id canvas_step_name canvas_variation_api_id canvas_variation_id
        canvas_variation_name card_id catalog_id category channel combination_token completion_tokens content_card_id
        content_length content_optimizer_step_id conversion_behavior conversion_behavior_index conversion_type
        currency device_class device_model device_os dispatch_id duration element_type esp event_type exit_reason
        experiment_split_id experiment_split_name experiment_step_id feature_flag_id_name flow_id from_domain
        has_url_parameters http_status_code in_control_group interaction_type invocation_id invocation_source
        ios_push_token_apns_gateway ip_pool is_active is_amp is_canvas_entry is_drop is_error is_sms_fallback
        is_suspected_bot_click is_terminal is_unique landing_page_id landing_page_name line_channel_id
        line_channel_name link_alias link_aliasing_enabled link_id live_activity_event_outcome
        live_activity_event_type llm_owned_by_customer machine_open mailbox_provider message_variation_id
        message_variation_name model_name model_provider name new_app_version next_step_id old_app_version
        orphaned_by_id os_version platform prev_random_bucket_number price product_id progression_type prompt_tokens
        provider_error_code push_token_created_at push_token_foreground_push_disabled
        push_token_provisionally_opted_in push_token_state_change_type push_token_updated_at question_id
        question_reporting_id random_bucket_number reasoning_tokens request_id resolution retry_count retry_type
        revenue sdk_version send_id send_time session_id slide_action_type slide_id source state_change_source
        subscription_group_id subscription_status survey_id suspected_bot_click_reason thinking_level time_ms
        tool_call_id tool_name total_tokens update_source version webhook_duration webhook_failure_source
    '.split()) }}
{% endmacro %}


{# The fields that marts show, or none for all. It is an allow-list because Braze adds personal fields unannounced. #}
{% macro shown_fields() %}
    {% if braze_currents.setting('include_pii') is true %}
        {{ return(none) }}
    {% endif %}
    {% set extra = braze_currents.setting('braze_shown_fields') %}
    {{ return(braze_currents.impersonal_fields()
        + ['carrier', 'country', 'language', 'properties', 'timezone']
        + (extra if braze_currents.is_text_list(extra) else [])) }}
{% endmacro %}


{# Fields with a column of their own in the store, so that models need not parse JSON. Part of the stored format. #}
{% macro text_fields() %}
    {{ return([
        'session_id', 'orphaned_by_id', 'name', 'properties', 'product_id', 'currency',
        'campaign_id', 'campaign_name', 'message_variation_id', 'message_variation_name',
        'canvas_id', 'canvas_name', 'canvas_variation_id', 'canvas_step_id', 'dispatch_id', 'machine_open',
        'channel', 'subscription_status', 'platform', 'os_version', 'device_model',
        'device_id', 'email_address', 'country', 'language', 'timezone', 'custom_attributes',
    ]) }}
{% endmacro %}


{# The fields that a source lands as text columns. True for those that stay in its JSON too, with their own type. #}
{% macro landed_fields() %}
    {% set typed = [
        'time_ms', 'duration', 'price', 'conversion_behavior_index', 'in_control_group', 'is_suspected_bot_click',
        'suspected_bot_click_reason', 'button_action_type', 'subscription_group_id',
    ] %}
    {% set fields = {} %}
    {% for name in ['id', 'time', 'user_id', 'external_user_id', 'app_id', 'app_group_id'] + braze_currents.text_fields() + typed %}
        {% do fields.update({name: name in typed}) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# An event's remaining fields as one JSON object, less those that marts may not show. #}
{% macro shown_json() %}
    {% set shown = braze_currents.shown_fields() %}
    {% set columns = {} %}
    {% for field in braze_currents.text_fields() if shown is none or field in shown %}
        {% do columns.update({field: field}) %}
    {% endfor %}
    {{ return(braze_currents.json_pick('fields', shown, texts=columns)) }}
{% endmacro %}
