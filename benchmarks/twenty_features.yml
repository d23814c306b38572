# Twenty varied features over the simulator's events: dbt build --vars "$(cat benchmarks/twenty_features.yml)"
braze_rules:
  known_source: {source: {exists: true}}
braze_fields:
  amount: {property: txn_amount, type: number, check: {at_least: 0}, rule: known_source}
  is_google: {when: {signin_method: google}}
  score: {property: score, type: number}
  level: {property: level, type: number}
  score_per_level: {sql: "{score} / {level}", type: number}
braze_features:
  - {name: offer_spend_7d, event: checkout, where: {source: offer}, aggregate: sum, property: txn_amount, window_days: 7}
  - {name: checkout_spend, event: checkout, aggregate: sum, field: amount}
  - {name: avg_checkout_30d, event: checkout, aggregate: avg, field: amount, window_days: 30}
  - {name: largest_checkout, event: checkout, aggregate: max, field: amount}
  - {name: days_since_checkout, event: checkout, aggregate: days_since_last}
  - {name: product_views_7d, event: product_view, aggregate: count, window_days: 7}
  - {name: product_views_30d, event: product_view, aggregate: count, window_days: 30}
  - {name: products_viewed_30d, event: product_view, aggregate: count_distinct, property: product_id, window_days: 30}
  - {name: last_product_viewed, event: product_view, aggregate: last, property: product_id}
  - {name: first_signin_method, event: signin, aggregate: first, property: signin_method}
  - {name: has_used_google, event: signin, aggregate: any, field: is_google}
  - {name: signin_methods, event: signin, aggregate: set, property: signin_method}
  - {name: games_won_30d, event: game_end, where: {won: true}, aggregate: count, window_days: 30}
  - {name: lowest_score, event: game_end, aggregate: min, field: score}
  - {name: avg_score_per_level, event: game_end, aggregate: avg, field: score_per_level}
  - {name: recent_scores_7d, event: game_end, aggregate: list, field: score, limit: 5, window_days: 7}
  - {name: plays_by_game_30d, event: game_start, aggregate: map, key: game, window_days: 30}
  - {name: email_clicks_7d, event: users.messages.email.Click, aggregate: count, window_days: 7}
  - {name: plan, attribute: plan}
  - {name: loyalty_points, attribute: loyalty_points, type: number}
