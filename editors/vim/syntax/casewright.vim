" Highlights the format language of casewright.
if exists('b:current_syntax')
  finish
endif

syntax keyword casewrightStatement line text grid rows tree graph cases repeat if else choose require where const var set add remove
syntax keyword casewrightJoiner in of on as from to for until and or not
syntax keyword casewrightModifier length decimals matching permutation distinct sorted descending covering total digits prime balanced eol eof lists matrix directed loopless simple connected reachable acyclic bipartite degree convex polygon disjoint
syntax match casewrightFunction /\v<(token|abs|min|max|sum|gcd|is_prime|len|all|any|count|has|size)\ze\s*\(/
syntax match casewrightNumber /\v<\d[0-9_]*(\.\d+)?(e-?\d+)?/
syntax match casewrightLetter /\v'(\\.|.)'/
syntax region casewrightText start=/"/ skip=/\\./ end=/"/ oneline
syntax match casewrightComment /\v(#|\/\/).*/

highlight default link casewrightStatement Statement
highlight default link casewrightJoiner Operator
highlight default link casewrightModifier Type
highlight default link casewrightFunction Function
highlight default link casewrightNumber Number
highlight default link casewrightLetter Character
highlight default link casewrightText String
highlight default link casewrightComment Comment

let b:current_syntax = 'casewright'
