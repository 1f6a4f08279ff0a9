// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Measures execution gas: what the callee spends, without the call's or the transaction's cost.
contract Meter {
    function measure(
        address target,
        bytes memory input
    ) external view returns (bytes memory output, uint256 spent) {
        require(target.code.length > 0, "no code"); // This also warms the address.
        (, uint256 overhead) = run(msg.sender, input);
        (bool succeeded, uint256 total) = run(target, input);
        require(succeeded, "the call failed");
        assembly ("memory-safe") {
            output := mload(0x40)
            mstore(output, returndatasize())
            returndatacopy(add(output, 32), 0, returndatasize())
            mstore(0x40, add(add(output, 32), returndatasize()))
        }
        spent = total - overhead;
    }

    function run(
        address target,
        bytes memory input
    ) private view returns (bool succeeded, uint256 spent) {
        assembly ("memory-safe") {
            spent := gas()
            succeeded := staticcall(gas(), target, add(input, 32), mload(input), 0, 0)
            spent := sub(spent, gas())
        }
    }
}
